//! Attack turns: only a few enemies attack one target at a time, and the rest queue.

use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use super::{Brain, BrainEvent, BrainSetup, NEVER, Noise, Plan, Rarity, brain_mut, pick_pattern};
use crate::base::{FighterId, Micros, Recent, Spares};
use crate::fight::{Coasting, Fight, Fighter};

/// A captain counts as having waited this long already, or a crowd would keep it from ever striking.
const HEAD_START: Micros = Micros::from_millis(600_000);

/// The attackers of one target, counted afresh in each slice so that no turn can leak.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnQueue {
    attackers: u16,
    longest_waiting: Micros,
}

impl Default for TurnQueue {
    fn default() -> Self {
        Self { attackers: 0, longest_waiting: NEVER }
    }
}

/// What all the brains of a battle share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Brains {
    /// By target.
    #[serde(with = "as_pairs")]
    queues: SecondaryMap<FighterId, TurnQueue>,
    pub noises: Vec<Noise>,
    #[serde(skip)]
    pub plans: Spares<Plan>,
    #[serde(skip)]
    pub setups: Recent<BrainSetup>,
}

mod as_pairs {
    use serde::{Deserializer, Serializer};

    use super::*;

    type Queues = SecondaryMap<FighterId, TurnQueue>;

    pub fn serialize<S: Serializer>(queues: &Queues, out: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(queues).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Queues, D::Error> {
        Vec::deserialize(from).map(Queues::from_iter)
    }
}

impl Brains {
    pub fn clear_queues(&mut self) {
        self.queues.clear();
    }

    /// Counts the turn that a fighter holds or waits for. One that coasts can only be waiting, and
    /// its brain is not read.
    #[inline]
    pub fn join_queue(&mut self, fighter: &Fighter, coasting: Option<&Coasting>) {
        if let Some(coasting) = coasting {
            if let Some((target, since)) = coasting.waiting {
                self.count(target, false, since);
            }
        } else if let Some(brain) = &fighter.attached.brain
            && let Some(target) = brain.target
            && !brain.paused
            && (brain.has_turn() || brain.waiting_since != NEVER)
        {
            self.count(target, brain.has_turn(), brain.waiting_since);
        }
    }

    #[inline]
    fn count(&mut self, target: FighterId, has_turn: bool, waiting_since: Micros) {
        if let Some(queue) = self.queues.entry(target).map(|entry| entry.or_default()) {
            queue.attackers = queue.attackers.saturating_add(has_turn.into());
            queue.longest_waiting = queue.longest_waiting.min(waiting_since);
        }
    }
}

impl Brain {
    pub fn has_turn(&self) -> bool {
        self.plan.is_some() || self.asking
    }

    /// The target that it waits to attack, and since when.
    pub fn waiting(&self) -> Option<(FighterId, Micros)> {
        self.target.zip((self.waiting_since != NEVER).then_some(self.waiting_since))
    }
}

/// One that would charge at a wall needs no line, only its target's level.
pub(crate) fn has_line_to_strike(fight: &mut Fight, id: FighterId, target: FighterId) -> bool {
    let data = fight.data;
    let is_reckless = brain_mut(fight, id).patterns(data).all(|it| it.reckless);
    if is_reckless && fight.is_level(id, target) {
        return true;
    }
    fight.is_within_height(id, target, false) && fight.has_line(id, target)
}

/// Side-on, whether another who walks and is after the same target stands in between.
pub(crate) fn is_behind_another(fight: &Fight, id: FighterId, target: FighterId) -> bool {
    let walks_at_it = |it: &Fighter| {
        let brain = it.attached.brain.as_ref();
        brain.is_some_and(|it| {
            it.target == Some(target) && !it.paused && !fight.data.get(it.archetype).flies
        })
    };
    if !fight.settings.side_on || !walks_at_it(&fight.fighters[id]) {
        return false;
    }
    let (here, there) = (fight.fighters[id].spot(), fight.fighters[target].spot());
    let mut is_behind = false;
    fight.crowd.visit(here.midpoint(there), here.distance(there) / 2.0, |it| {
        is_behind = it.fighter != id
            && (it.position.x - here.x) * (there.x - it.position.x) > 0.0
            && fight.fighters.get(it.fighter).is_some_and(walks_at_it)
            && fight.is_level(id, it.fighter);
        !is_behind
    });
    is_behind
}

/// Side-on, one that could only swing gives up its place in the queue until it can get there.
fn is_kept_back(fight: &mut Fight, id: FighterId, target: FighterId) -> bool {
    let data = fight.data;
    fight.settings.side_on
        && !brain_mut(fight, id).strikes_from_afar(data)
        && (!fight.is_level(id, target) || is_behind_another(fight, id, target))
}

/// Whoever has waited longest goes next.
pub(crate) fn ask_for_turn(fight: &mut Fight, id: FighterId, target: FighterId, distance: f32) {
    let (data, now, most) = (fight.data, fight.since, fight.settings.max_attackers);
    let queue = fight.attached.brain.queues.get(target).copied().unwrap_or_default();
    let brain = brain_mut(fight, id);
    let is_too_far = distance > brain.reach || brain.is_walled_off;
    if brain.has_turn()
        || !brain.setup.attacks_by_itself
        || is_too_far
        || is_kept_back(fight, id, target)
    {
        return brain_mut(fight, id).waiting_since = NEVER;
    }
    let brain = brain_mut(fight, id);
    let outranks = data.get(brain.archetype).rarity != Rarity::Common;
    if brain.waiting_since == NEVER {
        brain.waiting_since = if outranks { now - HEAD_START } else { now };
    }
    let since = brain.waiting_since;
    let next_in_line = since <= queue.longest_waiting;
    if data.get(brain.archetype).takes_turns && !(queue.attackers < most && next_in_line) {
        return;
    }
    brain.waiting_since = NEVER;
    if !has_line_to_strike(fight, id, target) {
        return brain_mut(fight, id).is_walled_off = true;
    }
    let brain = brain_mut(fight, id);
    if brain.setup.asks_for_attack {
        brain.asking = true;
        fight.emit(id, BrainEvent::AttackWanted);
    } else {
        pick_pattern(fight, id, target, distance);
    }
    let taken = brain_mut(fight, id).has_turn();
    fight.attached.brain.count(target, taken, NEVER);
}
