//! Ground that hurts whoever is on it, of any team.

mod data;
mod kind;

pub(crate) use data::HazardData;
pub use kind::*;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::battle::Command;
use crate::data::{Ref, Rules};
use crate::fight::{Action, Attack, Battle, Fight, Fighter, HitKind, Phase, Site};
use crate::rules::places::{PlaceEvent, PlaceId, Placed, index_of, settle};

/// Someone who dodged through is tried again this soon.
const RETRY: Micros = Micros::from_millis(200);
/// An obstacle is usually solid, so a body stops just short of it.
const OBSTACLE_MARGIN: f32 = 0.25;
/// Slower than this, in metres a second, a knocked body only leans on an obstacle.
const HURTLING: f32 = 1.5;
/// How far below a hazard feet may be, on uneven ground.
const BELOW: f32 = 1.0;

/// What a designer sets on a hazard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HazardSetup {
    /// Its kind.
    pub hazard: Id,
    /// Delays a timed one's cycle.
    pub offset: Micros,
    /// Whether stepping on a triggered one triggers it.
    pub tripped_by_touch: bool,
}

/// A hazard, as a game shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HazardView<'a> {
    /// Its kind.
    pub hazard: &'a Hazard,
    /// What it is doing.
    pub state: HazardState,
    /// How much of that state has passed, from 0 to 1. It is 1 for a state with no end.
    pub progress: f32,
    /// How much is left.
    pub time_left: Micros,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HazardRun {
    kind: Ref<Hazard>,
    setup: HazardSetup,
    state: HazardState,
    since: Micros,
    until: Option<Micros>,
    /// Whom it has struck, and when it may again.
    struck: Vec<(FighterId, Micros)>,
}

impl HazardRun {
    fn postpone(&mut self, time: Micros) {
        let again = self.struck.iter_mut().map(|(_, due)| due);
        for moment in again.chain(&mut self.until).chain([&mut self.since]) {
            *moment += time;
        }
    }
}

impl Battle {
    /// Makes a place a hazard, or changes the one that it is. Another timing or offset, and
    /// enabling it, start it afresh.
    pub fn set_hazard(
        &mut self,
        id: PlaceId,
        site: Site,
        rules: &Arc<Rules>,
        setup: HazardSetup,
    ) -> Result<(), Error> {
        self.record(|| Command::SetHazard(id, site.clone(), rules.into(), setup.clone()));
        Error::check_range("offset", setup.offset.seconds(), 0.0..=3600.0)?;
        let (site, kind) = (site.checked()?, rules.refer::<Hazard>(&setup.hazard)?);
        self.learn(rules);
        let pace = |it: &Placed<HazardRun>, battle: &Self| {
            (it.site.enabled, battle.data.get(it.run.kind).timing, it.run.setup.offset)
        };
        let before = self.places.hazards.iter().find(|it| it.id == id).map(|it| pace(it, self));
        let (state, since, struck) = (HazardState::Idle, self.now(), Vec::new());
        let new = || HazardRun { kind, setup: setup.clone(), state, since, until: None, struck };
        let index = settle(&mut self.places.hazards, id, site, new);
        let run = &mut self.places.hazards[index].run;
        (run.kind, run.setup) = (kind, setup);
        if before != Some(pace(&self.places.hazards[index], self)) {
            self.between_steps(|fight| fight.start_hazard(index));
        }
        Ok(())
    }

    /// Sets off a triggered hazard that is ready, and says whether it was.
    pub fn trigger_hazard(&mut self, id: PlaceId) -> Result<bool, Error> {
        self.record(|| Command::TriggerHazard(id));
        let index = index_of(&self.places.hazards, id)?;
        let it = &self.places.hazards[index];
        let ready = it.site.enabled && it.run.state == HazardState::Idle;
        if ready {
            self.between_steps(|fight| fight.turn_hazard(index, HazardState::Warning, fight.now));
        }
        Ok(ready)
    }

    /// Looks at a hazard.
    pub fn hazard(&self, id: PlaceId) -> Result<HazardView<'_>, Error> {
        let run = &self.places.hazards[index_of(&self.places.hazards, id)?].run;
        let ends = run.until.unwrap_or(self.now());
        let (time_left, progress) =
            (ends - self.now(), (self.now() - run.since).share_of(ends - run.since));
        Ok(HazardView { hazard: self.data.get(run.kind), state: run.state, progress, time_left })
    }
}

impl Fight<'_> {
    fn start_hazard(&mut self, index: usize) {
        let it = &self.places.hazards[index];
        let (state, delay) = match self.data.get(it.run.kind).timing {
            _ if !it.site.enabled => (HazardState::Idle, Micros::ZERO),
            Timing::Triggered => (HazardState::Idle, Micros::ZERO),
            Timing::Timed => (HazardState::Resting, it.run.setup.offset),
            Timing::Always | Timing::Impact => (HazardState::Active, Micros::ZERO),
        };
        self.turn_hazard(index, state, self.now + delay);
    }

    fn turn_hazard(&mut self, index: usize, state: HazardState, at: Micros) {
        let it = &mut self.places.hazards[index];
        let kind = self.data.get(it.run.kind);
        let lasts = match state {
            _ if matches!(kind.timing, Timing::Always | Timing::Impact) => None,
            HazardState::Idle => None,
            HazardState::Warning => Some(kind.warning),
            HazardState::Active => Some(kind.lasts),
            HazardState::Resting => Some(kind.rest),
        };
        let (id, was) = (it.id, std::mem::replace(&mut it.run.state, state));
        (it.run.since, it.run.until) = (at, lasts.map(|lasts| at + lasts));
        // Only the start and the end of a threat are news.
        let is_calm = |state| matches!(state, HazardState::Idle | HazardState::Resting);
        if was != state && !(is_calm(was) && is_calm(state)) {
            self.tell(id, PlaceEvent::HazardChanged(state, lasts.unwrap_or_default()));
        }
        if was == HazardState::Warning && state == HazardState::Active {
            let site = self.places.hazards[index].site.clone();
            self.fall_on_props(&site, &kind.id);
        }
    }

    pub(crate) fn run_hazards(&mut self) {
        for index in 0..self.places.hazards.len() {
            let it = &mut self.places.hazards[index];
            if !it.is_active() {
                it.run.postpone(self.now - self.since);
                continue;
            }
            loop {
                let it = &self.places.hazards[index];
                let (kind, state) = (self.data.get(it.run.kind), it.run.state);
                let ended = it.run.until.filter(|&until| until <= self.now);
                let trips = it.site.enabled && it.run.setup.tripped_by_touch;
                match state {
                    HazardState::Active => self.harm(index, ended.unwrap_or(self.now)),
                    HazardState::Idle if trips && !self.standing_on(index).is_empty() => {
                        self.turn_hazard(index, HazardState::Warning, self.now);
                    }
                    _ => {}
                }
                let Some(ended) = ended else { break };
                let next = match state {
                    HazardState::Warning => HazardState::Active,
                    HazardState::Active => HazardState::Resting,
                    _ if kind.timing == Timing::Timed => HazardState::Warning,
                    _ => HazardState::Idle,
                };
                self.turn_hazard(index, next, ended);
            }
            self.places.hazards[index].run.struck.retain(|&(_, due)| due > self.now);
        }
    }

    fn standing_on(&self, index: usize) -> smallvec::SmallVec<[FighterId; 8]> {
        let it = &self.places.hazards[index];
        let kind = self.data.get(it.run.kind);
        self.near(&it.site, OBSTACLE_MARGIN, |fighter, outside| {
            (-BELOW..=kind.height).contains(&(fighter.feet().y - it.site.origin.y))
                && match kind.timing {
                    Timing::Impact => {
                        outside <= fighter.radius + OBSTACLE_MARGIN
                            && self.is_flying_into(fighter, &it.site)
                    }
                    // A toe over the line is forgiven.
                    _ => outside <= fighter.radius / 2.0,
                }
        })
    }

    fn is_flying_into(&self, fighter: &Fighter, toward: &Site) -> bool {
        let is_carried = match &fighter.action {
            Action::Move(it) => it.phase == Phase::Active && self.data.get(it.move_use.used).rushes,
            action => matches!(action, Action::Hitstun(_)),
        };
        is_carried && fighter.velocity.dot(toward.edge(fighter.spot()).1) <= -HURTLING
    }

    fn harm(&mut self, index: usize, until: Micros) {
        for id in self.standing_on(index) {
            self.harm_one(index, id, until);
        }
    }

    /// A charge or a knocked body has met a wall, which may be an obstacle.
    pub(crate) fn crash_into_obstacles(&mut self, id: FighterId) {
        for index in 0..self.places.hazards.len() {
            let (it, fighter) = (&self.places.hazards[index], &self.fighters[id]);
            if self.data.get(it.run.kind).timing == Timing::Impact
                && it.is_active()
                && it.run.state == HazardState::Active
                && it.site.is_level_with(fighter.world, fighter.position.y)
                && it.site.distance(fighter.spot()) <= fighter.radius + OBSTACLE_MARGIN
            {
                self.harm_one(index, id, self.now);
            }
        }
    }

    fn harm_one(&mut self, index: usize, id: FighterId, until: Micros) {
        let it = &self.places.hazards[index];
        let due = it.run.struck.iter().find(|(struck, _)| *struck == id).map(|&(_, due)| due);
        let at = due.unwrap_or(Micros::LONG_AGO).max(self.since).max(it.run.since);
        if at > until {
            return;
        }
        let (place, rules, kind) = (it.id, it.run.kind.rules, self.data.get(it.run.kind));
        let spot = self.fighters[id].spot();
        let from = Some(spot - it.site.edge(spot).1);
        let attack = Attack {
            poise: kind.poise,
            weight: kind.weight,
            knockback: kind.knockback,
            ..Attack::plain(HitKind::Hazard, kind.damage, None, from, at)
        };
        let Some(hit) = self.deal(id, &attack) else { return };
        let wait = if hit.answer.lands() { kind.every } else { kind.every.min(RETRY) };
        let struck = &mut self.places.hazards[index].run.struck;
        struck.retain(|&(struck, _)| struck != id);
        struck.push((id, at + wait));
        if hit.answer.lands() {
            self.tell_of(id, place, PlaceEvent::Harmed);
            if let Some(effect) = &kind.effect {
                let effect = self.data.named(rules, effect);
                self.apply_effect(effect, None, id, hit.breakdown.total(), at);
            }
        }
    }
}
