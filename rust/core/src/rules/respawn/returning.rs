//! Brings a group's dead back, after its delay, at its shrine.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{RespawnEvent, RespawnGroup, Shrine};
use crate::base::{FighterId, rotated};
use crate::fight::{Fight, Fighter, Placed};

/// All but the first of a party return this far from the shrine, so that none is inside another.
const APART: f32 = 1.2;
const GOLDEN_ANGLE: f32 = 137.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Respawning {
    pub shrines: Vec<Placed<Shrine>>,
    pub groups: Vec<Placed<RespawnGroup>>,
}

impl Respawning {
    pub fn is_away(&self, id: FighterId) -> bool {
        self.groups.iter().flat_map(|it| &it.run.away).any(|&(away, _)| away == id)
    }

    pub(crate) fn group_of(&self, id: FighterId, fighter: &Fighter) -> Option<usize> {
        let own =
            self.groups.iter().position(|it| it.run.setup.fighter == Some(id) && !it.is_absent());
        let shared = |it: &Placed<RespawnGroup>| {
            it.run.setup.fighter.is_none() && !it.is_absent() && it.site.team == fighter.team
        };
        own.or_else(|| self.groups.iter().position(shared)).filter(|_| !fighter.setup.stand_in)
    }

    /// The chosen shrine if it is here, or else the default start.
    pub(crate) fn shrine_of(&self, group: usize) -> Option<&Placed<Shrine>> {
        let chosen = self.groups[group].run.chosen.as_ref();
        let enabled = || self.shrines.iter().filter(|it| it.site.enabled && !it.is_absent());
        let own = chosen.and_then(|chosen| enabled().find(|it| it.is_called(&chosen.id)));
        own.or_else(|| enabled().find(|it| it.run.is_start))
    }

    pub(crate) fn respawn_point(&self, group: usize, id: FighterId) -> Option<Vec3> {
        let starts = &self.groups[group].run.starts;
        let number = starts.binary_search_by_key(&id, |&(id, _)| id).ok();
        let Some(shrine) = self.shrine_of(group) else { return Some(starts[number?].1) };
        let beside = number.filter(|&number| number > 0).map(|number| {
            rotated(Vec2::X, GOLDEN_ANGLE * number as f32) * APART * libm::sqrtf(number as f32)
        });
        Some(shrine.site.origin + shrine.site.along_ground(beside.unwrap_or_default()))
    }
}

pub(crate) fn bring_back(fight: &mut Fight, index: usize) {
    let (place, mut fell) = (fight.attached.respawn.groups[index].id, SmallVec::<[_; 4]>::new());
    for (id, fighter) in fight.fighters.iter() {
        if !fighter.is_active() || fight.attached.respawn.group_of(id, fighter) != Some(index) {
            continue;
        }
        let it = &mut fight.attached.respawn.groups[index];
        if let Err(at) = it.run.starts.binary_search_by_key(&id, |&(id, _)| id) {
            it.run.starts.insert(at, (id, fighter.position));
        }
        if it.site.enabled && !fighter.is_alive() && it.run.away.iter().all(|it| it.0 != id) {
            it.run.away.push((id, fight.now + it.run.setup.delay));
            fell.push(id);
        }
    }
    for id in fell {
        fight.tell_of(id, place, RespawnEvent::Burst);
    }

    let group = &mut fight.attached.respawn.groups[index].run;
    group.starts.retain(|&(id, _)| fight.fighters.contains_key(id));
    group.away.retain(|&(id, _)| fight.fighters.contains_key(id));
    for number in (0..group.away.len()).rev() {
        let (id, due) = fight.attached.respawn.groups[index].run.away[number];
        if fight.is_living(id) || fight.now >= due {
            fight.attached.respawn.groups[index].run.away.remove(number);
            respawn(fight, index, id);
        }
    }
}

/// Someone whom a script has revived meanwhile stays where they are.
fn respawn(fight: &mut Fight, index: usize, id: FighterId) {
    let point = fight.attached.respawn.respawn_point(index, id).filter(|_| !fight.is_living(id));
    if let Some(point) = point {
        let fighter = &mut fight.fighters[id];
        fighter.position = point;
        fighter.end_flight();
    }
    let place = fight.attached.respawn.groups[index].id;
    fight.tell_of(id, place, RespawnEvent::Respawned(fight.fighters[id].position));
    if point.is_some() {
        fight.revive(id);
    }
}
