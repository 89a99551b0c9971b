//! Tells each adventure in the tree of its fighter's deeds, and of the time that passes.

use riposte_adventure::{Activities, Adventure};
use riposte_core::{Event, FighterId, Micros, Presence};

use super::{BattleAdventure, Listener, each_listener};
use crate::signals::Signals;
use crate::stage::Floor;

pub fn tell_adventures(floor: &Floor, events: &[Event], out: &mut Signals) {
    each_listener(|listener| {
        let Some(hero) = hero_of(floor, listener) else { return };
        let deeds = Activities::gather(&floor.battle, hero, listener.party, events);
        let node = listener.node;
        if !deeds.is_empty() {
            out.progress(move || BattleAdventure::follow(node, |it| it.record_all(deeds)));
        }
    });
}

pub fn age_adventures(floor: &Floor, time: Micros, out: &mut Signals) {
    each_listener(|listener| {
        let is_alone = || listener.arena == floor.arena && listener.hero.get().is_none();
        let node = listener.node;
        let is_active = |id| floor.actors[id].presence == Presence::Active;
        let is_processing = || node.get().is_some_and(|it| crate::node::is_processing(&it));
        if (hero_of(floor, listener).is_some_and(is_active) || is_alone()) && is_processing() {
            out.then(move || BattleAdventure::follow(node, |it| it.pass_time(time)).emit());
        }
    });
}

/// A snapshot brings back what a fighter wore then, and its adventure has moved on.
pub fn refit_adventures(floor: &Floor, out: &mut Signals) {
    each_listener(|listener| {
        let node = listener.node;
        let refit = |adventure: &mut Adventure| {
            adventure.reapply();
            true
        };
        if hero_of(floor, listener).is_some() {
            out.then(move || BattleAdventure::follow(node, refit).emit());
        }
    });
}

fn hero_of(floor: &Floor, listener: &Listener) -> Option<FighterId> {
    floor.by_node.get(&listener.hero.id()?).copied()
}
