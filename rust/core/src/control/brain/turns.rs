//! Taking turns to attack a target.

use serde::{Deserialize, Serialize};

use super::{Brain, Rarity};
use crate::base::{FighterId, Micros};
use crate::fight::{EventKind, Fight};

/// A captain counts as having waited this long already, or a crowd would keep it from ever striking.
const HEAD_START: Micros = Micros::from_millis(600_000);
const NOT_WAITING: Micros = Micros(i64::MAX);

/// The attackers of one target, counted afresh in each slice so that no turn can leak.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnQueue {
    attackers: u16,
    longest_waiting: Micros,
}

impl Default for TurnQueue {
    fn default() -> Self {
        Self { attackers: 0, longest_waiting: NOT_WAITING }
    }
}

impl TurnQueue {
    pub fn count(&mut self, claim: &Claim) {
        self.attackers = self.attackers.saturating_add(claim.has_turn.into());
        self.longest_waiting = self.longest_waiting.min(claim.waiting_since);
    }
}

/// A turn that a brain holds or waits for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub target: FighterId,
    has_turn: bool,
    waiting_since: Micros,
}

impl Claim {
    pub fn waiting(target: FighterId, waiting_since: Micros) -> Self {
        Self { target, has_turn: false, waiting_since }
    }
}

impl Brain {
    pub fn has_turn(&self) -> bool {
        self.plan.is_some() || self.asking
    }

    /// The target that it waits to attack, and since when.
    pub fn waiting(&self) -> Option<(FighterId, Micros)> {
        self.target.zip(self.waiting_since)
    }

    pub fn claim(&self) -> Option<Claim> {
        if self.paused {
            return None;
        }
        let waiting_since = self.waiting_since.unwrap_or(NOT_WAITING);
        let claim = Claim { target: self.target?, has_turn: self.has_turn(), waiting_since };
        (claim.has_turn || self.waiting_since.is_some()).then_some(claim)
    }
}

impl Fight<'_> {
    /// Whoever has waited longest goes next.
    pub(crate) fn ask_for_turn(&mut self, id: FighterId, target: FighterId, distance: f32) {
        let (data, now, most) = (self.data, self.since, self.settings.max_attackers);
        let queue = self.fighters[target].queue;
        let brain = self.brain(id);
        if brain.has_turn() || !brain.setup.attacks_by_itself || distance > brain.reach {
            brain.waiting_since = None;
            return;
        }
        let outranks = data.get(brain.archetype).rarity != Rarity::Common;
        let since =
            *brain.waiting_since.get_or_insert(if outranks { now - HEAD_START } else { now });
        let next_in_line = since <= queue.longest_waiting;
        if data.get(brain.archetype).takes_turns && !(queue.attackers < most && next_in_line) {
            return;
        }
        brain.waiting_since = None;
        if brain.setup.asks_for_attack {
            brain.asking = true;
            self.emit(id, EventKind::AttackWanted);
        } else {
            self.pick_pattern(id, distance);
        }
        let taken = self.brain(id).has_turn();
        self.fighters[target].queue.attackers = queue.attackers.saturating_add(taken.into());
    }
}
