//! Tells each adventure in the tree of its fighter's deeds, and of the time that passes.

use riposte_adventure::{Activities, Adventure};
use riposte_core::{Event, FighterId, Micros, Presence};

use super::Floor;
use crate::adventure::{BattleAdventure, Listener, each_listener};
use crate::signals::Signals;

impl Floor {
    pub(super) fn tell_adventures(&self, events: &[Event], out: &mut Signals) {
        each_listener(|listener| {
            let Some(hero) = self.hero_of(listener) else { return };
            let deeds = Activities::gather(&self.battle, hero, listener.party, events);
            let node = listener.node;
            if !deeds.is_empty() {
                out.then(move || BattleAdventure::follow(node, |it| it.record_all(deeds)));
            }
        });
    }

    pub(super) fn age_adventures(&self, time: Micros, out: &mut Signals) {
        each_listener(|listener| {
            let is_alone = || listener.arena == self.arena && listener.hero.get().is_none();
            let node = listener.node;
            let is_active = |id| self.actors[id].presence == Presence::Active;
            let is_processing = || node.get().is_some_and(|it| crate::node::is_processing(&it));
            if (self.hero_of(listener).is_some_and(is_active) || is_alone()) && is_processing() {
                out.then(move || BattleAdventure::follow(node, |it| it.pass_time(time)));
            }
        });
    }

    /// A snapshot brings back what a fighter wore then, and its adventure has moved on.
    pub(super) fn refit_adventures(&self, out: &mut Signals) {
        each_listener(|listener| {
            let node = listener.node;
            let refit = |adventure: &mut Adventure| {
                adventure.reapply();
                true
            };
            if self.hero_of(listener).is_some() {
                out.then(move || BattleAdventure::follow(node, refit));
            }
        });
    }

    fn hero_of(&self, listener: &Listener) -> Option<FighterId> {
        self.by_node.get(&listener.hero.id()?).copied()
    }
}
