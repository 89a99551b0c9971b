//! Picking a pattern, carrying it out and resting.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Brain, BrainState, FormSlot, Pattern};
use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Ref};
use crate::fight::{EventKind, Fight, Move, MoveStart};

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
        self.forms.get(usize::from(place)).copied()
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

    pub(crate) fn measure_reach(&mut self, data: &Library) {
        let kind = data.get(self.archetype);
        let plans = kind.patterns.iter().filter_map(|pattern| self.plan_for(data, pattern));
        let reaches = plans.map(|plan| plan.range.1).filter(|&far| far < f32::MAX);
        self.reach = reaches.fold(kind.keeps + ASKING_MARGIN, f32::max);
    }
}

impl Fight<'_> {
    /// The phase's opening, or a roll among the patterns that suit the distance.
    pub(crate) fn pick_pattern(&mut self, id: FighterId, distance: f32) {
        let (data, roll) = (self.data, self.dice.share());
        let brain = self.brain(id);
        let phase = brain.boss_phase(data).filter(|_| std::mem::take(&mut brain.opening));
        let opening = phase.and_then(|phase| phase.opens_with.as_ref());
        let all = &data.get(brain.archetype).patterns;
        if let Some(opening) = all.iter().find(|pattern| Some(&pattern.id) == opening) {
            let plan = brain.plan_for(data, opening);
            return self.adopt(id, plan);
        }
        let range = |pattern| brain.plan_for(data, pattern).map_or((0.0, 0.0), |plan| plan.range);
        let usable = brain.patterns(data).filter(|pattern| {
            let (near, far) = range(pattern);
            pattern.chance > 0.0 && (!pattern.only_in_range || (near..=far).contains(&distance))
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
        self.adopt(id, plan);
    }

    pub(crate) fn adopt(&mut self, id: FighterId, plan: Option<Plan>) {
        self.fighters[id].wake();
        self.brain(id).plan = plan.map(|plan| self.scratch.plans.boxed(plan, self.fighters.len()));
    }

    /// Starts the plan's next move, or ends the plan.
    pub(crate) fn continue_plan(&mut self, id: FighterId) {
        let data = self.data;
        let brain = self.brain(id);
        let Some(plan) = &mut brain.plan else { return };
        let Some(&used) = plan.moves.get(usize::from(plan.begun)) else {
            return self.end_plan(id, true);
        };
        plan.begun += 1;
        if data.get(used).lineage.is_some() && !data.get(used).ultimate {
            brain.forms_used = (brain.forms_used + 1) % data.get(brain.archetype).forms.max(1);
        }
        let aim = brain.target;
        self.start_move(id, MoveStart { by_brain: true, aim, ..MoveStart::of(used) });
        self.sync_brain_state(id);
        let length = self.fighters[id].active_move().map(|it| it.windup).unwrap_or_default();
        self.emit(id, EventKind::TelegraphStarted(data.get(used).id.clone(), length));
    }

    /// A move or a reaction has run out.
    pub(crate) fn action_ended(&mut self, id: FighterId) {
        let Some(brain) = &self.fighters[id].brain else { return };
        if brain.plan.as_ref().is_some_and(|plan| plan.has_begun()) {
            self.continue_plan(id);
        }
        self.decide(id);
    }

    pub(crate) fn abandon_plan(&mut self, id: FighterId) {
        let Some(brain) = &mut self.fighters[id].brain else { return };
        (brain.asking, brain.waiting_since) = (false, None);
        self.fighters[id].wake();
        self.sync_brain_state(id);
        self.end_plan(id, false);
    }

    /// A pattern that began ends in its rest, even when it was cut short.
    fn end_plan(&mut self, id: FighterId, completed: bool) {
        let Some(plan) = self.brain(id).plan.take() else { return };
        if plan.has_begun() {
            let until = self.fighters[id].cursor + self.dice.between(plan.rest);
            let side = if self.dice.share() < 0.5 { 1.0 } else { -1.0 };
            let brain = self.brain(id);
            (brain.rest_until, brain.side) = (Some(until), side);
            if completed {
                self.set_state(id, BrainState::Rest);
            }
        }
        if plan.has_begun() || plan.ordered {
            self.emit(id, EventKind::AttackFinished(plan.id.clone(), completed));
        }
        self.scratch.plans.keep(plan);
    }

    pub(crate) fn end_rest(&mut self, id: FighterId) {
        self.brain(id).rest_until = None;
        self.decide(id);
    }
}
