//! What a seal does to blows, to effects and to bodies.

use glam::Vec2;

use super::{EncounterState, PlacedEncounter};
use crate::base::{FighterId, Micros, ground};
use crate::fight::{Fight, Site};
use crate::rules::places::{PlaceEvent, Places};

/// How fast someone on the wrong side of a wall is moved, at the least, in metres a second.
const SHOVE: f32 = 12.0;
/// An escape lands this far outside, unless something is in the way for this long.
const THROWN_TO: f32 = 2.0;
const THROWN_FOR: Micros = Micros::from_millis(1500);
/// Farther than anyone walks between two thoughts.
const NEAR: f32 = 3.0;
/// Pressing against the wall is told again only after such a pause.
const BUMP_MEMORY: Micros = Micros::from_millis(1000);

impl Places {
    pub(crate) fn new_seal(&mut self) -> u32 {
        self.last_seal += 1;
        self.last_seal
    }

    /// The encounters that seal, and are not frozen.
    pub(crate) fn walled(&self) -> impl Iterator<Item = &PlacedEncounter> {
        self.encounters.iter().filter(|it| it.run.setup.seals && it.is_active())
    }
}

impl Fight<'_> {
    /// Puts the members and the enemies on the side of the seal that its state calls for.
    pub(crate) fn update_seal(&mut self, it: &PlacedEncounter) {
        if it.run.setup.seals {
            let members = it.run.attempt.members.iter().map(|member| member.id);
            let enemies = it.run.attempt.enemies.iter().map(|&(id, _)| id);
            let is_ours = |id: &FighterId| {
                self.fighters.get(*id).is_some_and(|who| who.seal == 0 || who.seal == it.run.seal)
            };
            let inside: Vec<_> = members.filter(is_ours).chain(enemies).collect();
            self.move_to_seal(inside, it.run.seal_now());
        }
    }

    /// Lasting effects that would then reach across a seal end, whichever side they are on.
    pub(crate) fn move_to_seal(&mut self, ids: impl IntoIterator<Item = FighterId>, seal: u32) {
        let mut moved = false;
        for id in ids {
            if self.fighters.get(id).is_some_and(|it| it.seal != seal) {
                self.set_seal(id, seal);
                moved = true;
            }
        }
        if !moved {
            return;
        }
        let mut cut = Vec::new();
        for (id, fighter) in self.fighters.iter() {
            let across = |source: &FighterId| {
                self.fighters.get(*source).is_some_and(|it| it.seal != fighter.seal)
            };
            let sources = fighter.effects.iter().filter_map(|active| active.source);
            cut.extend(sources.filter(across).map(|source| (id, source)));
        }
        for (id, source) in cut {
            self.end_effects(id, |active| active.source == Some(source));
        }
    }

    pub(crate) fn throw_clear(&mut self, it: &mut PlacedEncounter, id: FighterId) {
        it.run.thrown.push((id, self.now + THROWN_FOR));
    }

    pub(crate) fn let_thrown_go(&self, it: &mut PlacedEncounter) {
        it.run.thrown.retain(|&(id, until)| {
            let on_the_way = |spot| it.site.distance(spot) < THROWN_TO - 0.01;
            self.now < until && self.fighters.get(id).is_some_and(|it| on_the_way(it.spot()))
        });
        it.run.attempt.bumps.retain(|&(_, at)| self.now - at < BUMP_MEMORY);
    }

    /// Whether a wall may have to bend its way before it next thinks.
    pub(crate) fn is_near_a_wall(&self, id: FighterId) -> bool {
        let mut walled = self.places.walled();
        walled.any(|it| it.run.has_enemy(id) || it.site.distance(self.fighters[id].spot()) < NEAR)
    }

    /// Bends this slice's movement so that it keeps to the fighter's own side of every wall.
    pub(crate) fn keep_to_walls(&mut self, id: FighterId) {
        if self.places.encounters.is_empty() {
            return;
        }
        let fighter = &self.fighters[id];
        if !fighter.is_alive() || fighter.setup.stand_in {
            return;
        }
        let (from, radius, team) = (ground(fighter.position), fighter.radius, fighter.team);
        let seconds = (self.now - self.since).seconds_f32();
        let holds = |it: &&PlacedEncounter| it.run.has_member(id) || it.run.has_enemy(id);
        let world = fighter.world;
        if let Some(it) = self.places.walled().find(holds) {
            let motion = &mut self.fighters[id].motion;
            *motion += correction(&it.site, from, *motion, -1.0, radius, seconds);
            return;
        }
        for index in 0..self.places.encounters.len() {
            let it = &mut self.places.encounters[index];
            let is_thrown = it.run.thrown.iter().any(|&(thrown, _)| thrown == id);
            let is_shut = it.run.state == EncounterState::Sealed;
            let is_barred = is_thrown || is_shut || it.run.attempt.barred.contains(&id);
            if !is_barred || !it.is_active() || it.site.world != world {
                continue;
            }
            let motion = &mut self.fighters[id].motion;
            let gap = if is_thrown { THROWN_TO } else { radius };
            let push = correction(&it.site, from, *motion, 1.0, gap, seconds);
            let bumped = !is_thrown && team == it.site.team && push.dot(*motion) < 0.0;
            *motion += push;
            let (bumps, place) = (&mut it.run.attempt.bumps, it.id);
            match bumps.iter_mut().find(|(bumper, _)| *bumper == id) {
                _ if !bumped => {}
                Some((_, at)) => *at = self.now,
                None => {
                    bumps.push((id, self.now));
                    self.tell_of(id, place, PlaceEvent::TurnedAway);
                }
            }
        }
    }
}

/// What to add to a movement so that it ends `gap` from the edge, outside for a `side` of 1 and
/// inside for -1. Someone who is not there yet is shoved, and never jumps.
fn correction(site: &Site, from: Vec2, by: Vec2, side: f32, gap: f32, seconds: f32) -> Vec2 {
    let shove = SHOVE.max(site.extent() * 1.5) * seconds;
    let least = gap.min(site.distance(from) * side + shove);
    let (distance, outward) = site.edge(from + by);
    outward * side * (least - distance * side).max(0.0)
}
