//! BattleAdventure's properties and signals. Its methods and its life in the tree are in the
//! modules below.

mod actions;
mod follow_up;
mod inspector;
mod listeners;
pub mod pickup;
mod queries;
mod records;
mod rewards;
mod stepping;
mod tree;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
pub use inspector::{check_in_scene, suggest_in_scene};
pub use listeners::{Listener, each_listener};
pub use rewards::reward_from;
use riposte_adventure::{Adventure, Capacity};
pub use stepping::{forward_to_adventures, reapply_adventures, step_adventures};

use crate::combo::ComboBook;
use crate::data::DataFile;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, unbound};
use crate::fighter::BattleFighter;
use crate::values::{LooseDictionary, name_or_empty, optional_id};

const MOST_SLOTS: f64 = 10_000.0;

/// A player's items, crafting, skills and objectives.
///
/// Put it beside the player's [BattleFighter], whose deeds it counts and whom it equips, and beside
/// a [ComboBook], whose save then holds it. It works without either. A method that does something
/// returns whether it did. If the rules forbid it, nothing changes and `refused` says why.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleAdventure {
    /// A RON file with your own items, recipes, skills and objectives. Empty uses the project's
    /// data. If the file has a fault, the data before it stays in use and [method get_errors] has
    /// the cause.
    #[export(file = "*.ron")]
    #[var(get, set)]
    data_path: PhantomVar<GString>,
    /// The player. Unset, it is the sibling [BattleFighter].
    #[export]
    #[var(get, set)]
    fighter: PhantomVar<Option<Gd<BattleFighter>>>,
    /// The book whose save holds the adventure. Unset, it is the sibling [ComboBook], or else the
    /// fighter's.
    #[export]
    #[var(get, set)]
    book: PhantomVar<Option<Gd<ComboBook>>>,
    /// Whether what the fighter's whole team does and suffers counts as the player's.
    #[export]
    #[var(set)]
    party: bool,
    /// How many stacks the bag holds. Money, keys, artifacts and cosmetics take no slot.
    #[export_group(name = "Bag")]
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(get, set)]
    bag_slots: PhantomVar<i64>,
    /// How many artifacts are worn at once.
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[var(get, set)]
    artifact_slots: PhantomVar<i64>,
    /// Items' ids, each with a count. They are given once, when a new adventure is in the tree.
    #[export]
    starting_items: LooseDictionary,
    /// What a save calls this map. Empty means the path of the scene.
    #[export_group(name = "Resuming")]
    #[export]
    place: StringName,
    /// Whether a load puts the player where it was saved, if that was in this place.
    #[export]
    #[init(val = true)]
    restores_position: bool,
    /// The station that the player stands at, for recipes that name one. Empty means none.
    #[var(get, set)]
    station: PhantomVar<StringName>,
    #[init(val = Adventure::new(crate::data::project_rules()))]
    core: Adventure,
    data: DataFile,
    tree: tree::TreeState,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleAdventure {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            this.follow_tree(what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && property.property_name == "starting_items" {
            crate::inspector::suggest_items(property, &self.data.rules);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.faults()
    }
}

#[godot_api]
impl BattleAdventure {
    /// Follows the other signals of any change: the time to redraw a screen.
    #[signal]
    fn changed();
    /// A save or a new game has replaced everything. No other signal tells what is different.
    #[signal]
    fn loaded();
    /// Items went into the bag.
    #[signal]
    fn item_gained(id: StringName, count: i64);
    /// Items left the bag, for whatever cause.
    #[signal]
    fn item_lost(id: StringName, count: i64);
    /// Items did not fit. They move in by themselves when there is room.
    #[signal]
    fn item_waiting(id: StringName, count: i64);
    /// A consumable was used, or a secondary weapon or a tool let its action go.
    #[signal]
    fn item_used(id: StringName);
    /// A slot holds something else, or a temporary weapon came or went.
    #[signal]
    fn equipment_changed(slot: StringName);
    /// A temporary weapon is gone, and the one before it is back.
    #[signal]
    fn weapon_wore_out(id: StringName);
    /// Something was made, upgraded or bought.
    #[signal]
    fn crafted(recipe: StringName);
    /// A skill or a reward taught a locked recipe.
    #[signal]
    fn recipe_learned(id: StringName);
    /// A skill was learned.
    #[signal]
    fn skill_learned(id: StringName);
    /// A kill or a reward gave experience.
    #[signal]
    fn experience_gained(amount: i64);
    /// A foe's drop is going into the bag. The position is where the foe fell, or null after
    /// [method report_kill].
    #[signal]
    fn dropped(item: StringName, count: i64, position: Variant);
    /// A reward was given: `items`, `experience`, `recipes`, `passives` and `flags`. The signals
    /// of its parts follow.
    #[signal]
    fn rewarded(reward: VarDictionary);
    /// An objective began. A hidden one emits nothing until it is done.
    #[signal]
    fn objective_started(id: StringName);
    /// An objective's count or step moved on.
    #[signal]
    fn objective_advanced(id: StringName);
    /// An objective is done.
    #[signal]
    fn objective_completed(id: StringName);
    /// An objective failed, or was abandoned.
    #[signal]
    fn objective_failed(id: StringName);
    /// A flag has another value.
    #[signal]
    fn flag_changed(name: StringName, value: i64);
    /// A method, named by the action, did nothing. [method get_refusal_text] puts the reason in
    /// words.
    #[signal]
    fn refused(action: StringName, id: StringName, reason: StringName);

    #[func]
    fn get_data_path(&self) -> GString {
        self.data.path.clone()
    }

    #[func]
    fn set_data_path(&mut self, path: GString) {
        let call = CallSite::of(self, "data_path");
        if call.is_on_right_thread() && self.data.load(path, call) {
            let rules = self.data.rules.clone();
            self.configure(|core| core.set_rules(rules));
        }
        if in_editor() {
            self.base_mut().notify_property_list_changed();
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_fighter(&self) -> Option<Gd<BattleFighter>> {
        self.tree.chosen_fighter.get()
    }

    #[func(rename = _set_fighter)]
    fn set_fighter(&mut self, fighter: Option<Gd<BattleFighter>>) {
        unbound(self, |mut this| {
            this.bind_mut().tree.chosen_fighter = Link::maybe(fighter.as_ref());
            Self::rewire(this);
        });
    }

    #[func]
    fn get_book(&self) -> Option<Gd<ComboBook>> {
        self.tree.chosen_book.get()
    }

    #[func(rename = _set_book)]
    fn set_book(&mut self, book: Option<Gd<ComboBook>>) {
        unbound(self, |mut this| {
            this.bind_mut().tree.chosen_book = Link::maybe(book.as_ref());
            Self::rewire(this);
        });
    }

    #[func]
    fn set_party(&mut self, party: bool) {
        if CallSite::of(self, "party").is_on_right_thread() {
            self.party = party;
            self.listen();
        }
    }

    #[func]
    fn get_bag_slots(&self) -> i64 {
        self.core.capacity().bag_slots.into()
    }

    #[func]
    fn set_bag_slots(&mut self, slots: i64) {
        self.resize("bag_slots", slots, |capacity| &mut capacity.bag_slots);
    }

    #[func]
    fn get_artifact_slots(&self) -> i64 {
        self.core.capacity().artifact_slots.into()
    }

    #[func]
    fn set_artifact_slots(&mut self, slots: i64) {
        self.resize("artifact_slots", slots, |capacity| &mut capacity.artifact_slots);
    }

    #[func]
    fn get_station(&self) -> StringName {
        name_or_empty(self.core.station())
    }

    #[func]
    fn set_station(&mut self, station: StringName) {
        if station != self.get_station() {
            let station = optional_id(&station);
            self.configure(|core| core.set_station(station.as_deref()));
        }
    }
}

impl BattleAdventure {
    pub fn core(&self) -> &Adventure {
        &self.core
    }

    fn resize(&mut self, property: &'static str, slots: i64, of: fn(&mut Capacity) -> &mut u32) {
        if CallSite::of(self, property).accepts(slots as f64, 0.0..=MOST_SLOTS) {
            let mut capacity = self.core.capacity();
            *of(&mut capacity) = slots as u32;
            self.configure(|core| core.set_capacity(capacity));
        }
    }

    /// What a scene sets while it is being built is no news.
    fn configure(&mut self, change: impl FnOnce(&mut Adventure)) {
        if !CallSite::of(self, "set").is_on_right_thread() {
            return;
        }
        change(&mut self.core);
        match self.base().is_inside_tree() && !in_editor() {
            true => unbound(self, |this| {
                if crate::engine::signals::may_emit(CallSite::on(&this, "set")) {
                    Self::follow_up(&this).emit();
                }
            }),
            false => drop(self.core.take_events()),
        }
    }
}
