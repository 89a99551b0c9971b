//! The seal around an encounter: a wall that no body, hit or effect crosses.

use glam::Vec2;

use super::{EncounterEvent, EncounterState, PlacedEncounter};
use crate::base::{FighterId, Micros, ground};
use crate::fight::{Fight, Site};

/// How fast someone on the wrong side of a wall is moved, at the least, in metres a second.
const SHOVE: f32 = 12.0;
/// An escape lands this far outside, unless something is in the way for this long.
const THROWN_TO: f32 = 2.0;
const THROWN_FOR: Micros = Micros::from_millis(1500);
/// Farther than anyone walks between two turns.
const NEAR: f32 = 3.0;
/// Pressing against the wall is told again only after such a pause.
const BUMP_MEMORY: Micros = Micros::from_millis(1000);

/// Puts the members and the enemies on the side of the seal that its state calls for.
pub(crate) fn update_seal(fight: &mut Fight, it: &PlacedEncounter) {
    if it.run.setup.seals {
        let members = it.run.attempt.members.iter().map(|member| member.id);
        let enemies = it.run.attempt.enemies.iter().map(|&(id, _)| id);
        let is_ours = |id: &FighterId| {
            fight.fighters.get(*id).is_some_and(|who| who.seal == 0 || who.seal == it.run.seal)
        };
        let inside: Vec<_> = members.filter(is_ours).chain(enemies).collect();
        move_to_seal(fight, inside, it.run.seal_now());
    }
}

/// Lasting effects that would then reach across a seal end, whichever side they are on.
pub(crate) fn move_to_seal(fight: &mut Fight, ids: impl IntoIterator<Item = FighterId>, seal: u32) {
    let mut moved = false;
    for id in ids {
        if fight.fighters.get(id).is_some_and(|it| it.seal != seal) {
            fight.set_seal(id, seal);
            moved = true;
        }
    }
    if !moved {
        return;
    }
    let mut cut = Vec::new();
    for (id, fighter) in fight.fighters.iter() {
        let across = |source: &FighterId| {
            fight.fighters.get(*source).is_some_and(|it| it.seal != fighter.seal)
        };
        let sources = fighter.effects.iter().filter_map(|active| active.source);
        cut.extend(sources.filter(across).map(|source| (id, source)));
    }
    for (id, source) in cut {
        fight.end_effects(id, |active| active.source == Some(source));
    }
}

pub(crate) fn throw_clear(fight: &mut Fight, it: &mut PlacedEncounter, id: FighterId) {
    it.run.thrown.push((id, fight.now + THROWN_FOR));
}

pub(crate) fn let_thrown_go(fight: &Fight, it: &mut PlacedEncounter) {
    it.run.thrown.retain(|&(id, until)| {
        let on_the_way = |spot| it.site.side_edge(spot).0 < THROWN_TO - 0.01;
        fight.now < until && fight.fighters.get(id).is_some_and(|it| on_the_way(it.spot()))
    });
    it.run.attempt.bumps.retain(|&(_, at)| fight.now - at < BUMP_MEMORY);
}

/// Whether a wall may have to bend its way before it next thinks.
pub(crate) fn is_near_a_wall(fight: &Fight, id: FighterId) -> bool {
    let mut walled = walled(&fight.attached.encounters);
    walled.any(|it| it.run.has_enemy(id) || it.site.side_edge(fight.fighters[id].spot()).0 < NEAR)
}

/// Bends this slice's movement so that it keeps to the fighter's own side of every wall.
pub(crate) fn keep_to_walls(fight: &mut Fight, id: FighterId) {
    if fight.attached.encounters.is_empty() {
        return;
    }
    let fighter = &fight.fighters[id];
    if !fighter.is_alive() || fighter.setup.stand_in {
        return;
    }
    let (from, radius, team) = (ground(fighter.position), fighter.radius, fighter.team);
    let seconds = (fight.now - fight.since).seconds_f32();
    let holds = |it: &&PlacedEncounter| it.run.has_member(id) || it.run.has_enemy(id);
    let world = fighter.world;
    if let Some(it) = walled(&fight.attached.encounters).find(holds) {
        let motion = &mut fight.fighters[id].motion;
        *motion += correction(&it.site, from, *motion, -1.0, radius, seconds);
        return;
    }
    for index in 0..fight.attached.encounters.len() {
        let it = &mut fight.attached.encounters[index];
        let is_thrown = it.run.thrown.iter().any(|&(thrown, _)| thrown == id);
        let is_shut = it.run.state == EncounterState::Sealed;
        let is_barred = is_thrown || is_shut || it.run.attempt.barred.contains(&id);
        // Side-on, another floor may pass over or under it.
        let outside = it.site.distance_to(fight.data, &fight.fighters[id]);
        let passes = it.site.is_upright && outside > it.site.side_edge(from).0.max(0.0) + radius;
        if !is_barred || !it.is_active() || it.site.world != world || passes {
            continue;
        }
        let motion = &mut fight.fighters[id].motion;
        let gap = if is_thrown { THROWN_TO } else { radius };
        let push = correction(&it.site, from, *motion, 1.0, gap, seconds);
        let bumped = !is_thrown && team == it.site.team && push.dot(*motion) < 0.0;
        *motion += push;
        let (bumps, place) = (&mut it.run.attempt.bumps, it.id);
        match bumps.iter_mut().find(|(bumper, _)| *bumper == id) {
            _ if !bumped => {}
            Some((_, at)) => *at = fight.now,
            None => {
                bumps.push((id, fight.now));
                fight.tell_of(id, place, EncounterEvent::TurnedAway);
            }
        }
    }
}

/// What to add to a movement so that it ends `gap` from the edge, outside for a `side` of 1 and
/// inside for -1. Someone who is not there yet is shoved, and never jumps.
fn correction(site: &Site, from: Vec2, by: Vec2, side: f32, gap: f32, seconds: f32) -> Vec2 {
    let shove = SHOVE.max(site.extent() * 1.5) * seconds;
    let least = gap.min(site.side_edge(from).0 * side + shove);
    let (distance, outward) = site.side_edge(from + by);
    outward * side * (least - distance * side).max(0.0)
}

/// The encounters that seal, and are not frozen.
pub(super) fn walled(all: &[PlacedEncounter]) -> impl Iterator<Item = &PlacedEncounter> {
    all.iter().filter(|it| it.run.setup.seals && it.is_active())
}
