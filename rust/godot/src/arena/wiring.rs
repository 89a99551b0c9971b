//! Linking the Riposte nodes under one parent to each other.

use godot::prelude::*;

use crate::adventure::BattleAdventure;
use crate::combo::ComboTracker;
use crate::enemy::EnemyBrain;
use crate::engine::node::Link;
use crate::fighter::BattleFighter;
use crate::tactics::TacticsNodes;
use crate::wiring::{Siblings, Wire};

impl Wire for Siblings {
    fn wire(&self) {
        for mut tracker in self.all::<ComboTracker>() {
            tracker.bind_mut().find_book(self);
        }
        let own_fighter = self.first().and_then(|brain| EnemyBrain::settle_fighter(brain, self));
        for fighter in own_fighter.into_iter().chain(self.all()) {
            // Wiring emits, and a handler may free the next in line.
            if fighter.is_instance_valid() && self.body.is_instance_valid() {
                wire_fighter(fighter, self);
            }
        }
        BattleAdventure::rewire_all();
    }
}

pub(super) fn wire_fighter(fighter: Gd<BattleFighter>, siblings: &Siblings) {
    let brain = siblings.first::<EnemyBrain>();
    let settings = brain.map(|mut brain| brain.bind_mut().settings_for(Link::to(&fighter)));
    BattleFighter::wire(fighter, siblings, settings, TacticsNodes::wire);
}
