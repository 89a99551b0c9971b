//! The setter methods of properties that hold a node.
//!
//! Typed GDScript hands a typed parameter the address of a freed node unchecked, and gdext panics on
//! it. A property's own setter must be typed, so that is `_set_name`, and `set_name` checks first.

use godot::classes::AnimationMixer;
use godot::prelude::*;

use crate::adventure::BattleAdventure;
use crate::adventure::pickup::BattlePickup;
use crate::combo::{ComboBook, ComboTracker};
use crate::crowd::BattleCrowd;
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::fighter::BattleFighter;
use crate::input::BattleInput;
use crate::places::respawn::BattleRespawn;

macro_rules! node_setters {
    ($($class:ident { $($setter:ident($property:ident: $type:ty) as $method:ident),* })*) => {$(
        #[godot_api(secondary)]
        impl $class {$(
            /// Sets the property of this name. A node that has been freed is an error.
            #[func(gd_self, rename = $setter)]
            fn $method(this: Gd<Self>, value: Variant) {
                set::<$type>(this.upcast(), stringify!($property), &value);
            }
        )*}
    )*};
}

node_setters! {
    BattleAdventure {
        set_book(book: ComboBook) as take_book,
        set_fighter(fighter: BattleFighter) as take_fighter
    }
    BattleCrowd { set_troops(troops: Node) as take_troops }
    BattleFighter {
        set_animator(animator: AnimationMixer) as take_animator,
        set_model(model: Node) as take_model,
        set_tracker(tracker: ComboTracker) as take_tracker
    }
    BattleInput { set_fighter(fighter: BattleFighter) as take_fighter }
    BattlePickup { set_adventure(adventure: BattleAdventure) as take_adventure }
    BattleRespawn { set_book(book: ComboBook) as take_book }
    ComboTracker { set_book(book: ComboBook) as take_book }
    EnemyBrain { set_patrol(patrol: Node) as take_patrol, set_target(target: Node) as take_target }
}

fn set<T: Inherits<Node>>(mut node: Gd<Node>, property: &'static str, value: &Variant) {
    if let Some(value) = CallSite::on(&node, property).optional::<T>(property, value) {
        node.set(property, &value.to_variant());
    }
}
