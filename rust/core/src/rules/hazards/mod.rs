//! Hazards: ground that hurts whoever is on it, of any team.

mod data;
mod kind;

use std::sync::Arc;

pub(crate) use data::*;
pub use kind::*;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros};
use crate::data::{Ref, Rules};
use crate::fight::{
    Action, Attack, Battle, Fight, Fighter, HitKind, Layers, MoveUse, PendingHit, Phase, PlaceId,
    Placed, Reach, RulesHandle, Side, Site, Stages, commands, index_of, settle,
};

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

/// An event about a hazard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HazardEvent {
    /// The hazard is in this state, for so long if that is known.
    HazardChanged(HazardState, Micros),
    /// The hazard's hit landed on the fighter.
    Harmed,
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
        self.record(|| HazardCommand::SetHazard(id, site.clone(), rules.into(), setup.clone()));
        Error::check_range("offset", setup.offset.seconds(), 0.0..=3600.0)?;
        let (site, kind) = (self.checked_site(site)?, rules.refer::<Hazard>(&setup.hazard)?);
        self.learn(rules);
        let pace = |it: &Placed<HazardRun>, battle: &Self| {
            (it.site.enabled, battle.data.get(it.run.kind).timing, it.run.setup.offset)
        };
        let before = self.attached.hazards.iter().find(|it| it.id == id).map(|it| pace(it, self));
        let (state, since, struck) = (HazardState::Idle, self.now(), Vec::new());
        let new = || HazardRun { kind, setup: setup.clone(), state, since, until: None, struck };
        let index = settle(&mut self.attached.hazards, id, site, new);
        let run = &mut self.attached.hazards[index].run;
        (run.kind, run.setup) = (kind, setup);
        if before != Some(pace(&self.attached.hazards[index], self)) {
            self.between_steps(|fight| start_hazard(fight, index));
        }
        Ok(())
    }

    /// Sets off a triggered hazard that is ready, and says whether it was.
    pub fn trigger_hazard(&mut self, id: PlaceId) -> Result<bool, Error> {
        self.record(|| HazardCommand::TriggerHazard(id));
        let index = index_of(&self.attached.hazards, id)?;
        let it = &self.attached.hazards[index];
        let ready = it.site.enabled && it.run.state == HazardState::Idle;
        if ready {
            self.between_steps(|fight| turn_hazard(fight, index, HazardState::Warning, fight.now));
        }
        Ok(ready)
    }

    /// Looks at a hazard.
    pub fn hazard(&self, id: PlaceId) -> Result<HazardView<'_>, Error> {
        let run = &self.attached.hazards[index_of(&self.attached.hazards, id)?].run;
        let ends = run.until.unwrap_or(self.now());
        let (time_left, progress) =
            (ends - self.now(), (self.now() - run.since).share_of(ends - run.since));
        Ok(HazardView { hazard: self.data.get(run.kind), state: run.state, progress, time_left })
    }
}

fn start_hazard(fight: &mut Fight, index: usize) {
    let it = &fight.attached.hazards[index];
    let (state, delay) = match fight.data.get(it.run.kind).timing {
        _ if !it.site.enabled => (HazardState::Idle, Micros::ZERO),
        Timing::Triggered => (HazardState::Idle, Micros::ZERO),
        Timing::Timed => (HazardState::Resting, it.run.setup.offset),
        Timing::Always | Timing::Impact => (HazardState::Active, Micros::ZERO),
    };
    turn_hazard(fight, index, state, fight.now + delay);
}

fn turn_hazard(fight: &mut Fight, index: usize, state: HazardState, at: Micros) {
    let it = &mut fight.attached.hazards[index];
    let kind = fight.data.get(it.run.kind);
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
        fight.tell(id, HazardEvent::HazardChanged(state, lasts.unwrap_or_default()));
    }
    if was == HazardState::Warning && state == HazardState::Active {
        let site = fight.attached.hazards[index].site.clone();
        Layers::place_fired(fight, &site, &kind.id);
    }
}

pub(crate) fn run_hazards(fight: &mut Fight) {
    for index in 0..fight.attached.hazards.len() {
        let it = &mut fight.attached.hazards[index];
        if !it.is_active() {
            it.run.postpone(fight.now - fight.since);
            continue;
        }
        loop {
            let it = &fight.attached.hazards[index];
            let (kind, state) = (fight.data.get(it.run.kind), it.run.state);
            let ended = it.run.until.filter(|&until| until <= fight.now);
            let trips = it.site.enabled && it.run.setup.tripped_by_touch;
            match state {
                HazardState::Active => harm(fight, index, ended.unwrap_or(fight.now)),
                HazardState::Idle if trips && !standing_on(fight, index).is_empty() => {
                    turn_hazard(fight, index, HazardState::Warning, fight.now);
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
            turn_hazard(fight, index, next, ended);
        }
        fight.attached.hazards[index].run.struck.retain(|&(_, due)| due > fight.now);
    }
}

fn standing_on(fight: &Fight, index: usize) -> smallvec::SmallVec<[FighterId; 8]> {
    let it = &fight.attached.hazards[index];
    let kind = fight.data.get(it.run.kind);
    fight.near(&it.site, OBSTACLE_MARGIN, |fighter, outside| {
        (it.site.is_upright
            || (-BELOW..=kind.height).contains(&(fighter.feet().y - it.site.origin.y)))
            && match kind.timing {
                Timing::Impact => {
                    outside <= fighter.radius + OBSTACLE_MARGIN
                        && is_flying_into(fight, fighter, &it.site)
                }
                // A toe over the line is forgiven.
                _ => outside <= fighter.radius / 2.0,
            }
    })
}

fn is_flying_into(fight: &Fight, fighter: &Fighter, toward: &Site) -> bool {
    let is_carried = match &fighter.action {
        Action::Move(it) => it.phase == Phase::Active && fight.data.get(it.move_use.used).rushes,
        action => matches!(action, Action::Hitstun(_)),
    };
    is_carried && fighter.velocity.dot(toward.side_edge(fighter.spot()).1) <= -HURTLING
}

fn harm(fight: &mut Fight, index: usize, until: Micros) {
    for id in standing_on(fight, index) {
        harm_one(fight, index, id, until);
    }
}

/// A swing that bounces does so off a hazard that is out.
pub(crate) fn bounce_off_hazards(
    fight: &mut Fight,
    (id, side): (FighterId, Side),
    move_use: &MoveUse,
    reach: Reach,
) {
    let Reach::Swing(area) = reach else { return };
    let is_struck = |it: &Placed<HazardRun>| {
        it.is_active()
            && it.run.state == HazardState::Active
            && it.site.is_level_with(side.world, fight.fighters[id].position.y)
            && it.site.meets(&area)
    };
    if fight.data.get(move_use.used).bounce > 0.0 && fight.attached.hazards.iter().any(is_struck) {
        fight.bounce(id, move_use);
    }
}

/// A charge or a knocked body has met a wall, which may be an obstacle.
pub(crate) fn crash_into_obstacles(fight: &mut Fight, id: FighterId) {
    for index in 0..fight.attached.hazards.len() {
        let (it, fighter) = (&fight.attached.hazards[index], &fight.fighters[id]);
        if fight.data.get(it.run.kind).timing == Timing::Impact
            && it.is_active()
            && it.run.state == HazardState::Active
            && it.site.is_level_with(fighter.world, fighter.feet().y)
            && it.site.distance_to(fight.data, fighter) <= fighter.radius + OBSTACLE_MARGIN
        {
            harm_one(fight, index, id, fight.now);
        }
    }
}

fn harm_one(fight: &mut Fight, index: usize, id: FighterId, until: Micros) {
    let it = &fight.attached.hazards[index];
    let due = it.run.struck.iter().find(|(struck, _)| *struck == id).map(|&(_, due)| due);
    let at = due.unwrap_or(Micros::LONG_AGO).max(fight.since).max(it.run.since);
    if at > until {
        return;
    }
    let (place, kind) = (Some(it.id), fight.data.get(it.run.kind));
    let spot = fight.fighters[id].spot();
    let from = Some(spot - it.site.side_edge(spot).1);
    let attack = Attack {
        place,
        poise: kind.poise,
        weight: kind.weight,
        knockback: kind.knockback,
        ..Attack::plain(HitKind::Hazard, kind.damage, None, from, at)
    };
    fight.deal(id, attack);
}

/// Notes when the hazard may hit its target again, and applies its effect.
pub(crate) fn finish_hazard_hit(fight: &mut Fight, pending: &PendingHit) {
    let Some(place) = pending.attack.place else { return };
    let Ok(index) = index_of(&fight.attached.hazards, place) else { return };
    let (id, hit, at) = (pending.target, &pending.hit, pending.attack.at);
    let kind = fight.attached.hazards[index].run.kind;
    let (rules, kind) = (kind.rules, fight.data.get(kind));
    let wait = if hit.answer.lands() { kind.every } else { kind.every.min(RETRY) };
    let struck = &mut fight.attached.hazards[index].run.struck;
    struck.retain(|&(struck, _)| struck != id);
    struck.push((id, at + wait));
    if hit.answer.lands() {
        fight.tell_of(id, place, HazardEvent::Harmed);
        if let Some(effect) = &kind.effect {
            let effect = fight.data.named(rules, effect);
            fight.apply_effect(effect, None, id, hit.breakdown.total(), at);
        }
    }
}

commands! {
    /// A command about hazards.
    HazardCommand {
        SetHazard(id: PlaceId, site: Site, rules: RulesHandle, setup: HazardSetup)
            => set_hazard(id, site, &rules.0, setup);
        TriggerHazard(id: PlaceId) => trigger_hazard(id);
    }
}
