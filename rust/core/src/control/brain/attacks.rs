//! An enemy's attacks: picking a pattern of moves, carrying it out and resting after it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    Brain, BrainEvent, BrainState, FormSlot, NEVER, Pattern, brain_mut, decide, is_behind_another,
    set_state, sync_brain_state,
};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Ref};
use crate::fight::{Delivery, Fight, Move, MoveStart, is_ready};

/// How far outside its circle an enemy may already ask for a turn.
const ASKING_MARGIN: f32 = 1.5;
/// An order has this many turns' time to get into range.
const ORDER_PATIENCE: f64 = 4.0;

/// An attack that a brain is committed to. Having one is having a turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    id: Id,
    moves: SmallVec<[Ref<Move>; 3]>,
    begun: u8,
    pub range: (f32, f32),
    rest: (Micros, Micros),
    pub reckless: bool,
    pub ordered: bool,
    /// Counted from when the enemy is first free to act on it.
    pub gives_up_at: Option<Micros>,
}

impl Plan {
    pub fn has_begun(&self) -> bool {
        self.begun > 0
    }

    pub fn of_move(data: &Library, used: Ref<Move>) -> Self {
        let rest = data.rules(used.rules).tuning().order_rest;
        Self {
            id: data.get(used).id.clone(),
            moves: SmallVec::from_slice(&[used]),
            begun: 0,
            range: (0.0, data.get(used).sure_range()),
            rest: (rest, rest),
            reckless: false,
            ordered: false,
            gives_up_at: None,
        }
    }

    pub fn first_move<'a>(&self, data: &'a Library) -> &'a Move {
        data.get(self.moves[0])
    }

    /// The farthest that it starts from, for one that can't step in.
    pub fn standing_range(&self, data: &Library) -> f32 {
        match self.first_move(data) {
            it @ Move { delivery: Delivery::Swing(shape), .. } if it.is_harmful() => {
                self.range.1.min(shape.reach())
            }
            _ => self.range.1,
        }
    }

    pub fn patience(&self, turn_timeout: Micros) -> Micros {
        turn_timeout.times(if self.ordered { ORDER_PATIENCE } else { 1.0 })
    }
}

impl Brain {
    /// The patterns of the present phase.
    pub(crate) fn patterns<'a>(
        &self,
        data: &'a Library,
    ) -> impl Iterator<Item = &'a Pattern> + Clone + use<'a> {
        let in_use = self.boss_phase(data).map_or(&[][..], |phase| &phase.patterns);
        let patterns = data.get(self.archetype).patterns.iter();
        patterns.filter(move |pattern| in_use.is_empty() || in_use.contains(&pattern.id))
    }

    fn form_for(&self, data: &Library, slot: FormSlot) -> Option<Ref<Move>> {
        let count = data.get(self.archetype).forms;
        let place = match slot {
            FormSlot::Form => self.forms_used % count.max(1),
            FormSlot::Ultimate => count,
        };
        self.forms().get(usize::from(place)).copied()
    }

    pub(crate) fn plan_for(&self, data: &Library, pattern: &Pattern) -> Option<Plan> {
        let named = pattern.moves.iter().map(|id| data.named(self.archetype.rules, id));
        let form = pattern.ends_with.and_then(|slot| self.form_for(data, slot));
        let moves: SmallVec<_> = named.chain(form).collect();
        let first = Plan::of_move(data, *moves.first()?);
        Some(Plan {
            id: pattern.id.clone(),
            moves,
            range: pattern.range.unwrap_or(first.range),
            rest: pattern.rest,
            reckless: pattern.reckless,
            ..first
        })
    }

    /// Whether any of its patterns starts with something other than a swing.
    pub(crate) fn strikes_from_afar(&self, data: &Library) -> bool {
        let mut plans = self.patterns(data).filter_map(|pattern| self.plan_for(data, pattern));
        plans.any(|plan| !matches!(plan.first_move(data).delivery, Delivery::Swing(_)))
    }

    pub(crate) fn measure_reach(&mut self, data: &Library) {
        let kind = data.get(self.archetype);
        let plans = kind.patterns.iter().filter_map(|pattern| self.plan_for(data, pattern));
        let reaches = plans.map(|plan| plan.range.1).filter(|&far| far < f32::MAX);
        self.reach = reaches.fold(kind.keeps + ASKING_MARGIN, f32::max);
    }
}

/// The phase's opening, or a roll among the patterns that suit the distance. One that can't get to
/// its target picks only what reaches from where it stands.
pub(crate) fn pick_pattern(fight: &mut Fight, id: FighterId, target: FighterId, distance: f32) {
    let (data, roll) = (fight.data, fight.dice.share());
    let may_swing = fight.is_level(id, target) && !is_behind_another(fight, id, target);
    let now = fight.fighters[id].cursor;
    let is_cut_off = brain_mut(fight, id).is_blocked(now);
    let brain = brain_mut(fight, id);
    let phase = brain.boss_phase(data).filter(|_| std::mem::take(&mut brain.opening));
    let opening = phase.and_then(|phase| phase.opens_with.as_ref());
    let all = &data.get(brain.archetype).patterns;
    if let Some(opening) = all.iter().find(|pattern| Some(&pattern.id) == opening) {
        let plan = brain.plan_for(data, opening);
        return adopt(fight, id, plan);
    }
    let fighter = &fight.fighters[id];
    let Some(brain) = fighter.attached.brain.as_deref() else { return };
    let can_start = |pattern: &Pattern| {
        let mut moves =
            pattern.moves.iter().map(|id| data.get(data.named(brain.archetype.rules, id)));
        moves.next().is_none_or(|first| is_ready(data, fighter, first).is_ok())
    };
    let usable = brain.patterns(data).filter(|pattern| {
        let Some(plan) = brain.plan_for(data, pattern) else { return false };
        let ((near, far), first) = (plan.range, plan.first_move(data));
        pattern.chance > 0.0
            && can_start(pattern)
            && (!pattern.only_in_range || (near..=far).contains(&distance))
            && (!is_cut_off || distance <= plan.standing_range(data))
            && (may_swing || !matches!(first.delivery, Delivery::Swing(_)))
    });
    let far_enough = |pattern: &&Pattern| distance >= pattern.range.unwrap_or_default().0;
    let must_back_off = !usable.clone().any(|pattern| far_enough(&pattern));
    let mut choices = usable.filter(|pattern| must_back_off || far_enough(pattern));
    let mut left = roll * choices.clone().map(|pattern| pattern.chance).sum::<f64>();
    let chosen = choices.find(|pattern| {
        left -= pattern.chance;
        left < 0.0
    });
    let plan = chosen.and_then(|pattern| brain.plan_for(data, pattern));
    adopt(fight, id, plan);
}

pub(crate) fn adopt(fight: &mut Fight, id: FighterId, plan: Option<Plan>) {
    fight.fighters[id].wake();
    brain_mut(fight, id).plan =
        plan.map(|plan| fight.attached.brain.plans.boxed(plan, fight.fighters.len()));
}

/// Starts the plan's next move, or ends the plan.
pub(crate) fn continue_plan(fight: &mut Fight, id: FighterId) {
    let data = fight.data;
    let brain = brain_mut(fight, id);
    let Some(plan) = &mut brain.plan else { return };
    let Some(&used) = plan.moves.get(usize::from(plan.begun)) else {
        return end_plan(fight, id, true);
    };
    if !plan.ordered && is_ready(data, &fight.fighters[id], data.get(used)).is_err() {
        return abandon_plan(fight, id);
    }
    let brain = brain_mut(fight, id);
    if let Some(plan) = &mut brain.plan {
        plan.begun = plan.begun.saturating_add(1);
    }
    brain.errands.iter_mut().for_each(|it| it.blocked = None);
    if data.get(used).lineage.is_some() && !data.get(used).ultimate {
        brain.forms_used =
            brain.forms_used.wrapping_add(1) % data.get(brain.archetype).forms.max(1);
    }
    let aim = brain.target;
    fight.start_move(id, MoveStart { telegraphed: true, aim, ..MoveStart::of(used) });
    sync_brain_state(fight, id);
    let length = fight.fighters[id].active_move().map(|it| it.windup).unwrap_or_default();
    fight.emit(id, BrainEvent::TelegraphStarted(data.get(used).id.clone(), length));
}

/// A move or a reaction has run out.
pub(crate) fn action_ended(fight: &mut Fight, id: FighterId) {
    let Some(brain) = &fight.fighters[id].attached.brain else { return };
    if brain.plan.as_ref().is_some_and(|plan| plan.has_begun()) {
        continue_plan(fight, id);
    }
    decide(fight, id);
}

pub(crate) fn abandon_plan(fight: &mut Fight, id: FighterId) {
    let Some(brain) = &mut fight.fighters[id].attached.brain else { return };
    (brain.asking, brain.waiting_since) = (false, NEVER);
    fight.fighters[id].wake();
    sync_brain_state(fight, id);
    end_plan(fight, id, false);
}

/// A pattern that began ends in its rest, even when it was cut short.
fn end_plan(fight: &mut Fight, id: FighterId, completed: bool) {
    let Some(plan) = brain_mut(fight, id).plan.take() else { return };
    if plan.has_begun() {
        let until = fight.fighters[id].cursor + fight.dice.between(plan.rest);
        let side = if fight.dice.share() < 0.5 { 1 } else { -1 };
        let brain = brain_mut(fight, id);
        (brain.rest_until, brain.side) = (until, side);
        if completed {
            set_state(fight, id, BrainState::Rest);
        }
    }
    if plan.has_begun() || plan.ordered {
        fight.emit(id, BrainEvent::AttackFinished(plan.id.clone(), completed));
    }
    fight.attached.brain.plans.keep(plan);
}

pub(crate) fn end_rest(fight: &mut Fight, id: FighterId) {
    brain_mut(fight, id).rest_until = NEVER;
    decide(fight, id);
}

/// Drops its attack, telegraph and all. A hit that is already on its way is finished.
pub(crate) fn call_off(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].active_move().is_some_and(|it| it.is_telegraphing()) {
        fight.set_action(id, crate::fight::Action::Free);
    }
    abandon_plan(fight, id);
}
