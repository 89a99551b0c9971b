//! The `stat_changed` signal. Stats also change by regeneration and through one another, so those of
//! a fighter that is listened to are compared with what they were. Godot doesn't say when a signal is
//! connected, so each fighter is asked: when it is wired or called, and otherwise in rotation.

use std::collections::{BTreeMap, VecDeque};

use godot::prelude::*;
use riposte_core::{FighterId, FighterView, Id};

use super::Host;
use crate::engine::signals::{Signals, is_connected};
use crate::values::name;

const SIGNAL: &str = "stat_changed";
const ASKED_IN_A_STEP: usize = 16;

#[derive(Default)]
pub struct StatWatch {
    /// By the BattleFighter.
    last_values: BTreeMap<InstanceId, Vec<(Id, f64)>>,
    /// The rest of this rotation.
    to_ask: VecDeque<FighterId>,
}

fn values_of(fighter: FighterView) -> Vec<(Id, f64)> {
    let ids = fighter.rules().stat_ids().into_iter();
    ids.filter_map(|id| Some((fighter.stat(&id).ok()?.value, id))).map(|it| (it.1, it.0)).collect()
}

impl Host {
    /// Starts or stops watching a fighter, and says whether it has just started.
    pub fn ask_for_stat_listeners(&mut self, id: FighterId) -> bool {
        let Some(node) = self.actors.get(id).and_then(|it| it.fighter.id()) else { return false };
        let all = &mut self.stat_watch.last_values;
        if !is_connected(node, SIGNAL) {
            all.remove(&node);
            return false;
        }
        let is_new = !all.contains_key(&node);
        all.extend(self.battle.fighter(id).ok().filter(|_| is_new).map(|it| (node, values_of(it))));
        is_new
    }

    pub fn ask_some_for_stat_listeners(&mut self) {
        let is_crowd = self.actors.len() > ASKED_IN_A_STEP;
        if !is_crowd || self.stat_watch.to_ask.is_empty() {
            self.stat_watch.to_ask.clear();
            self.stat_watch.to_ask.extend(self.actors.keys());
        }
        for _ in 0..ASKED_IN_A_STEP {
            let Some(id) = self.stat_watch.to_ask.pop_front() else { break };
            // Its listener may have come some steps ago and missed a change, so it is told everything.
            if self.ask_for_stat_listeners(id) && is_crowd {
                let last = self.actors[id]
                    .fighter
                    .id()
                    .and_then(|it| self.stat_watch.last_values.get_mut(&it));
                last.into_iter().flatten().for_each(|(_, value)| *value = f64::NAN);
            }
        }
    }

    pub fn signal_stats_of(&mut self, id: FighterId, out: &mut Signals) {
        // What changes meanwhile is told afterwards.
        let found =
            self.actors.get(id).zip(self.battle.fighter(id).ok()).filter(|_| !self.is_silent);
        let Some((actor, fighter)) = found else {
            return;
        };
        let last = actor.fighter.id().and_then(|node| self.stat_watch.last_values.get_mut(&node));
        for (stat, was) in last.into_iter().flatten() {
            if let Ok(now) = fighter.stat(stat)
                && std::mem::replace(was, now.value) != now.value
            {
                out.add(actor.fighter, SIGNAL, vslice![name(stat), now.value]);
            }
        }
    }

    pub fn signal_all_stats(&mut self, out: &mut Signals) {
        self.stat_watch.last_values.retain(|node, _| self.by_node.contains_key(node));
        for id in Vec::from_iter(self.stat_watch.last_values.keys().map(|node| self.by_node[node]))
        {
            self.signal_stats_of(id, out);
        }
    }

    /// Its data may have other stats now.
    pub fn relist_stats(&mut self, id: FighterId) {
        let node = self.actors.get(id).and_then(|it| it.fighter.id());
        let last = node.and_then(|node| self.stat_watch.last_values.get_mut(&node));
        if let Some((last, fighter)) = last.zip(self.battle.fighter(id).ok()) {
            let new: Vec<_> = values_of(fighter)
                .into_iter()
                .filter(|it| last.iter().all(|old| old.0 != it.0))
                .collect();
            last.extend(new);
        }
    }
}
