//! Passes each step's events and time to the adventures in the tree.

use riposte_adventure::{Activities, Adventure};
use riposte_core::{Event, FighterId, Micros, Presence};

use super::{BattleAdventure, Listener, each_listener};
use crate::engine::signals::Signals;
use crate::host::Host;

pub fn forward_to_adventures(host: &Host, events: &[Event], out: &mut Signals) {
    each_listener(|listener| {
        let Some(player) = player_of(host, listener) else { return };
        let deeds = Activities::gather(&host.battle, player, listener.party, events);
        let node = listener.node;
        if !deeds.is_empty() {
            out.progress(move || BattleAdventure::follow(node, |it| it.record_all(deeds)));
        }
    });
}

pub fn step_adventures(host: &Host, time: Micros, out: &mut Signals) {
    each_listener(|listener| {
        let is_alone = || listener.arena == host.arena && listener.player.get().is_none();
        let node = listener.node;
        let is_active = |id| host.actors[id].presence == Presence::Active;
        let is_processing = || node.get().is_some_and(|it| crate::engine::node::is_processing(&it));
        if (player_of(host, listener).is_some_and(is_active) || is_alone()) && is_processing() {
            out.then(move || BattleAdventure::follow(node, |it| it.pass_time(time)).emit());
        }
    });
}

/// A snapshot brings back what a fighter wore then, and its adventure has moved on.
pub fn reapply_adventures(host: &Host, out: &mut Signals) {
    each_listener(|listener| {
        let node = listener.node;
        let refit = |adventure: &mut Adventure| {
            adventure.reapply();
            true
        };
        if player_of(host, listener).is_some() {
            out.then(move || BattleAdventure::follow(node, refit).emit());
        }
    });
}

fn player_of(host: &Host, listener: &Listener) -> Option<FighterId> {
    host.by_node.get(&listener.player.id()?).copied()
}
