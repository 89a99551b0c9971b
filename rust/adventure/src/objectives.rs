//! Objectives: the one mechanism behind quests, challenges, secrets, lore and achievements.

use std::sync::Arc;

use riposte_core::{Error, Id, Micros};

use crate::activity::Activity;
use crate::state::{ObjectiveRecord, Status};
use crate::{
    Adventure, AdventureEvent, AdventureRules, Denial, Goal, Objective, Step, passes_filter,
};

/// How far an objective has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectiveState {
    /// Another must be done first.
    Locked,
    /// It waits for what starts it.
    Available,
    /// It is under way.
    Active,
    /// It can be started again.
    Failed,
    /// It is over for good.
    Done,
}

impl ObjectiveState {
    /// The state in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// An objective as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectiveView {
    /// How far it has come.
    pub state: ObjectiveState,
    /// How many of its steps are over, which is the place of the current one.
    pub step: usize,
    /// The current step's count so far.
    pub progress: u32,
    /// The time until it fails, if it is timed.
    pub time_left: Option<Micros>,
}

/// Data's times are an hour at most, which fits.
pub(super) fn saved_micros(time: Micros) -> u32 {
    time.0.clamp(0, u32::MAX.into()) as u32
}

impl Adventure {
    /// How an objective stands.
    pub fn objective(&self, id: &str) -> Result<ObjectiveView, Error> {
        let objective = self.rules.objective(id)?;
        let (state, record) = (self.state_of(objective), self.record(id));
        let step = match state {
            ObjectiveState::Done => objective.steps.len(),
            _ => objective.steps.len().min(record.step as usize),
        };
        let current = objective.steps.get(step).filter(|_| state == ObjectiveState::Active);
        let progress = current.map_or(record.progress, |step| self.progress_of(step, record));
        let left = |within: Micros| Micros(0.max(within.0 - i64::from(record.micros_spent)));
        Ok(ObjectiveView { state, step, progress, time_left: objective.within.map(left) })
    }

    /// Starts an objective, or tries a failed one again, without waiting for its `starts_on`.
    pub fn start_objective(&mut self, id: &str) -> Result<(), Denial> {
        let rules = Arc::clone(&self.rules);
        let objective = rules.objective(id)?;
        match self.state_of(objective) {
            ObjectiveState::Locked => return Err(Denial::Needs),
            ObjectiveState::Active => return Err(Denial::Active),
            ObjectiveState::Done => return Err(Denial::Done),
            ObjectiveState::Available | ObjectiveState::Failed => self.begin(objective),
        }
        self.update();
        Ok(())
    }

    /// Fails an objective that is under way.
    pub fn abandon_objective(&mut self, id: &str) -> Result<(), Denial> {
        let rules = Arc::clone(&self.rules);
        let objective = rules.objective(id)?;
        Denial::NotActive.unless(self.state_of(objective) == ObjectiveState::Active)?;
        self.fail(objective);
        self.update();
        Ok(())
    }

    /// Passes combat time, for buffs and timed objectives. Says whether any ran out.
    pub fn pass_time(&mut self, time: Micros) -> bool {
        let mut ran_out = self.age_buffs(time);
        for objective in self.rules.objectives() {
            let Some(within) = objective.within else { continue };
            let Some(record) = self.state.objectives.get_mut(&objective.id) else { continue };
            if record.state == Status::Active && is_under_way(objective, record) {
                record.micros_spent = record.micros_spent.saturating_add(saved_micros(time));
                ran_out |= record.micros_spent >= saved_micros(within);
            }
        }
        if ran_out {
            self.update();
        }
        ran_out
    }

    fn record(&self, id: &str) -> ObjectiveRecord {
        self.state.objectives.get(id).copied().unwrap_or_default()
    }

    fn record_mut(&mut self, objective: &Objective) -> &mut ObjectiveRecord {
        self.state.objectives.entry(objective.id.clone()).or_default()
    }

    fn is_done(&self, id: &str) -> bool {
        self.record(id).state == Status::Done
    }

    fn state_of(&self, objective: &Objective) -> ObjectiveState {
        match self.state.objectives.get(&objective.id).map(|record| record.state) {
            Some(Status::Active) => ObjectiveState::Active,
            Some(Status::Failed) => ObjectiveState::Failed,
            Some(Status::Done) => ObjectiveState::Done,
            None if objective.needs.iter().all(|id| self.is_done(id)) => ObjectiveState::Available,
            None => ObjectiveState::Locked,
        }
    }

    /// The count of a goal that looks at how things stand. The others count activities.
    fn measure(&self, goal: &Goal) -> Option<u32> {
        let count = match goal {
            Goal::Flag { name } => return Some(self.flag(name).clamp(0, u32::MAX.into()) as u32),
            Goal::Have { item } => return Some(self.count(item)),
            Goal::Own { kind } => {
                let carried = self.state.items.keys().filter_map(|id| self.known_item(id));
                carried.filter(|item| passes_filter(kind, &item.kind)).count()
            }
            Goal::Learn { skill, tree } => {
                let learned = self.learned_skills();
                learned
                    .filter(|it| passes_filter(skill, &it.id) && passes_filter(tree, &it.tree))
                    .count()
            }
            Goal::Finish { objective, kind } => {
                let all = self.rules.objectives().iter();
                let meant = all
                    .filter(|it| passes_filter(objective, &it.id) && passes_filter(kind, &it.kind));
                meant.filter(|it| self.is_done(&it.id)).count()
            }
            _ => return None,
        };
        Some(count as u32)
    }

    fn holds(&self, goal: &Goal) -> bool {
        self.measure(goal).is_some_and(|count| count > 0)
    }

    fn progress_of(&self, step: &Step, record: ObjectiveRecord) -> u32 {
        self.measure(&step.goal).unwrap_or(record.progress).min(step.count)
    }

    /// An activity does one thing to each objective: it starts it, fails it or counts for its current
    /// step. Says whether it did anything.
    pub(super) fn count_activity(&mut self, activity: &Activity, times: u32) -> bool {
        let (rules, mut changed) = (Arc::clone(&self.rules), false);
        for objective in rules.objectives().iter().filter(|_| times > 0) {
            let before = self.state.objectives.get(&objective.id).copied();
            let meets = |goal: &Goal| activity.meets(goal);
            match self.state_of(objective) {
                ObjectiveState::Active if objective.fails_on.iter().any(meets) => {
                    self.fail(objective);
                }
                ObjectiveState::Active => self.count_for_step(objective, activity, times),
                ObjectiveState::Available | ObjectiveState::Failed => {
                    if objective.starts_on.iter().any(meets) {
                        self.begin(objective);
                    }
                }
                ObjectiveState::Locked | ObjectiveState::Done => {}
            }
            changed |= before != self.state.objectives.get(&objective.id).copied();
        }
        changed
    }

    fn count_for_step(&mut self, objective: &Objective, activity: &Activity, times: u32) {
        let before = self.record(&objective.id);
        let step = objective.steps.get(before.step as usize);
        let Some(step) = step.filter(|step| activity.meets(&step.goal)) else { return };
        // Without the items that the step takes, its last count has to be earned again.
        let most = step.count - u32::from(!self.carries(&step.takes));
        let progress = before.progress.saturating_add(times).min(most);
        self.record_mut(objective).progress = progress;
        if progress > before.progress && progress < step.count {
            self.announce(objective, AdventureEvent::Advanced);
        }
    }

    /// Moves each objective on by one stage where it can, and says whether any moved.
    pub(super) fn advance_objectives(&mut self) -> bool {
        let rules = Arc::clone(&self.rules);
        rules.objectives().iter().filter(|objective| self.advance(objective)).count() > 0
    }

    fn advance(&mut self, objective: &Objective) -> bool {
        let (state, record) = (self.state_of(objective), self.record(&objective.id));
        let is_barred = || objective.fails_on.iter().any(|goal| self.holds(goal));
        let is_late = objective.within.is_some_and(|it| record.micros_spent >= saved_micros(it));
        let may_start = || objective.starts_on.as_ref().is_none_or(|goal| self.holds(goal));
        match (state, objective.steps.get(record.step as usize)) {
            (ObjectiveState::Active, None) => self.complete(objective),
            (ObjectiveState::Active, _) if is_late || is_barred() => self.fail(objective),
            (ObjectiveState::Active, Some(step)) => return self.try_step(objective, step),
            (ObjectiveState::Available | ObjectiveState::Failed, _)
                if may_start() && !is_barred() =>
            {
                self.begin(objective);
            }
            _ => return false,
        }
        true
    }

    fn try_step(&mut self, objective: &Objective, step: &Step) -> bool {
        let before = self.record(&objective.id);
        let progress = self.progress_of(step, before);
        if progress < step.count || !self.carries(&step.takes) {
            // Another objective may have taken the items since the activity was counted.
            let is_counted = self.measure(&step.goal).is_none();
            let progress = if is_counted { progress.min(step.count - 1) } else { progress };
            self.record_mut(objective).progress = progress;
            if progress > before.progress {
                self.announce(objective, AdventureEvent::Advanced);
            }
            return false;
        }
        let next = before.step + 1;
        let steps_paid = before.steps_paid.max(next);
        *self.record_mut(objective) =
            ObjectiveRecord { step: next, progress: 0, steps_paid, ..before };
        self.take_items(&step.takes);
        let is_last = next as usize == objective.steps.len();
        if !is_last {
            self.announce(objective, AdventureEvent::Advanced);
        }
        if steps_paid > before.steps_paid {
            self.grant(&step.reward);
        }
        true
    }

    fn begin(&mut self, objective: &Objective) {
        let before = self.state.objectives.get(&objective.id).copied();
        let steps_paid = before.map_or(0, |it| it.steps_paid);
        *self.record_mut(objective) = ObjectiveRecord { steps_paid, ..ObjectiveRecord::default() };
        if before.is_none() || objective.starts_on.is_some() {
            self.announce(objective, AdventureEvent::Started);
        }
    }

    fn fail(&mut self, objective: &Objective) {
        let record = self.record_mut(objective);
        record.state = Status::Failed;
        if is_under_way(objective, record) {
            self.announce(objective, AdventureEvent::Failed);
        }
    }

    fn complete(&mut self, objective: &Objective) {
        *self.record_mut(objective) =
            ObjectiveRecord { state: Status::Done, ..ObjectiveRecord::default() };
        self.events.push(AdventureEvent::Completed(objective.id.clone()));
        self.grant(&objective.reward);
    }

    fn announce(&mut self, objective: &Objective, events: fn(Id) -> AdventureEvent) {
        if !objective.is_hidden() {
            self.events.push(events(objective.id.clone()));
        }
    }
}

/// One that starts by itself is always active, and has nothing to lose before its first progress.
fn is_under_way(objective: &Objective, record: &ObjectiveRecord) -> bool {
    objective.starts_on.is_some() || record.step > 0 || record.progress > 0
}
