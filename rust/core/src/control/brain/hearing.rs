//! Noise and alarms. Each stays for a moment, and idle enemies listen when they look, so a fight
//! among the aware costs nothing.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::senses::LOOK_INTERVAL;
use super::{BrainEvent, brain_mut, start_search, take_target};
use crate::base::{FighterId, Micros};
use crate::fight::{Fight, PendingHit, Relation, Side};

/// A look comes late by the wait for a thought, and by a step of at most this.
const SLOWEST_STEP: Micros = Micros::from_millis(150);
const MOST_NOISES: usize = 32;
/// Noises nearer to each other than this are one.
const SAME_PLACE: f32 = 2.0;
/// An enemy tries so many of the nearest, which bounds its rays.
const MOST_TRIED: usize = 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    /// On the ground.
    pub at: Vec3,
    pub side: Side,
    pub made: Micros,
    pub kind: NoiseKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum NoiseKind {
    /// It is heard from so many times a listener's own range.
    Sound(f32),
    /// A call about this foe, which carries so far to the caller's allies.
    Alarm(FighterId, f32),
}

/// How long a noise stays, so that everyone looks once.
fn lingers(fight: &Fight) -> Micros {
    LOOK_INTERVAL + fight.longest_coast() + SLOWEST_STEP
}

pub(crate) fn make_noise(fight: &mut Fight, noise: Noise) {
    let lingers = lingers(fight);
    let noises = &mut fight.attached.brain.noises;
    noises.reserve_exact(MOST_NOISES.saturating_sub(noises.len()));
    noises.retain(|it| {
        let is_same =
            it.kind == noise.kind && it.side == noise.side && it.at.distance(noise.at) < SAME_PLACE;
        noise.made - it.made <= lingers && !is_same
    });
    if noises.len() >= MOST_NOISES {
        noises.remove(0);
    }
    noises.push(noise);
}

/// A newcomer hears nothing from before its time, such as the last scene's blows. Those of this very
/// moment are put just before it.
pub(crate) fn backdate_noises(fight: &mut Fight) {
    for noise in &mut fight.attached.brain.noises {
        noise.made = noise.made.min(fight.now - Micros(1));
    }
}

/// Only fighters make a noise of fighting: a trap or a script's call doesn't.
pub(crate) fn sound_hit(fight: &mut Fight, pending: &PendingHit) {
    if pending.hit.attacker.is_some() && pending.attack.move_use.is_some() {
        let target = &fight.fighters[pending.target];
        let (at, side) = (target.position, target.side());
        make_noise(fight, Noise { at, side, made: fight.now, kind: NoiseKind::Sound(1.0) });
    }
}

pub(crate) fn raise_alarm(fight: &mut Fight, id: FighterId, foe: FighterId) {
    let (data, at, side) = (fight.data, fight.fighters[id].position, fight.fighters[id].side());
    let brain = brain_mut(fight, id);
    let carries = data.get(brain.archetype).alarms_with(brain.setup.notices);
    if carries > 0.0 {
        make_noise(
            fight,
            Noise { at, side, made: fight.now, kind: NoiseKind::Alarm(foe, carries) },
        );
        fight.emit(id, BrainEvent::AlarmRaised);
    }
}

/// An alarm comes before any other noise.
pub(crate) fn listen(fight: &mut Fight, id: FighterId) {
    let (data, here, side) = (fight.data, fight.fighters[id].position, fight.fighters[id].side());
    let since =
        (fight.now - lingers(fight)).max(fight.fighters[id].clock.time_at_age(Micros::ZERO));
    let brain = brain_mut(fight, id);
    let (hears, is_pinned) =
        (data.get(brain.archetype).hears_with(brain.setup.notices), brain.pinned.is_some());
    let mut tried = smallvec::SmallVec::<[usize; MOST_TRIED]>::new();
    while tried.len() < MOST_TRIED && !is_pinned && hears > 0.0 {
        let audible = fight.attached.brain.noises.iter().enumerate().filter_map(|(index, it)| {
            let (rank, carries) = match it.kind {
                NoiseKind::Sound(loudness) => (1, hears * loudness),
                NoiseKind::Alarm(_, carries)
                    if fight.teams.relation(it.side.team, side.team) == Relation::Allied =>
                {
                    (0, carries)
                }
                NoiseKind::Alarm(..) => return None,
            };
            let distance = it.at.distance(here);
            let is_here = (it.side.world, it.side.seal) == (side.world, side.seal);
            let is_heard = distance <= carries && is_here && it.made >= since;
            (is_heard && !tried.contains(&index)).then_some((
                rank,
                distance.to_bits(),
                index,
                *it,
                carries,
            ))
        });
        let Some((.., index, noise, carries)) = audible.min_by_key(|it| (it.0, it.1)) else {
            return;
        };
        tried.push(index);
        if gets_through(fight, id, noise.at, carries) {
            return react(fight, id, noise);
        }
    }
}

/// Sound takes a clear line, or else a path that is no longer than it carries.
fn gets_through(fight: &mut Fight, id: FighterId, from: Vec3, carries: f32) -> bool {
    let fighter = &fight.fighters[id];
    let (ears, up) = (fighter.eyes(), fighter.eyes() - fighter.position);
    fight.is_clear(id, ears, from + up)
        || fight.way_to(id, from).and_then(|it| it.length).is_some_and(|it| it <= carries)
}

fn react(fight: &mut Fight, id: FighterId, noise: Noise) {
    let brain = brain_mut(fight, id);
    let search = brain.errands.as_ref().and_then(|it| it.search);
    // A script that picks the targets has the last word, so its enemy only comes to look.
    let picks_own = !brain.setup.asks_for_target;
    match noise.kind {
        NoiseKind::Alarm(foe, _) if picks_own => {
            if search.is_none_or(|it| !it.is_for_a_foe) {
                take_target(fight, id, foe, false);
            }
        }
        _ if search.is_some_and(|it| it.point.distance(noise.at) < SAME_PLACE) => {}
        _ => {
            start_search(fight, id, noise.at, search.is_some_and(|it| it.is_for_a_foe));
            fight.emit(id, BrainEvent::NoiseHeard(noise.at));
        }
    }
}
