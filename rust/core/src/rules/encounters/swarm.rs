//! Swarms: encounters that roam and swell, and whose enemies come from spawn points called nexuses.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Encounter, PlacedEncounter, Reward, Wanted, want};
use crate::base::{Id, Micros, raised, rotated};
use crate::data::schema::Describe;
use crate::data::{Library, Ref};
use crate::fight::{Fight, Site};

/// Wraiths appear this far from their nexus, each a golden angle on from the last.
const BESIDE_NEXUS: f32 = 0.8;
const GOLDEN_ANGLE: f32 = 137.5;

/// A kind of swarm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Swarm {
    /// The name that files and scenes know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// A line about it.
    pub text: String,

    /// The least and the most that its radius is.
    #[edit(group = "Roaming")]
    #[edit(kind = pair(half("least", METRES).start(7), half("most", METRES).start(8)))]
    pub radius: (f32, f32),
    /// How long it takes to swell and shrink once.
    pub swell_time: Micros,
    /// How fast it roams.
    #[edit(kind = SPEED)]
    pub speed: f32,
    /// How long it stands still when it is whole again.
    pub rest_time: Micros,

    /// How long after the first character others may join.
    #[edit(group = "The fight")]
    pub join_time: Micros,
    /// What it takes to leave.
    pub escape: Escape,
    /// Where its wraiths come from.
    #[edit(start_ron = r#"[(wraiths: [("shade", 3)])]"#, required)]
    pub nexuses: Vec<Nexus>,
    /// What destroying it gives.
    pub reward: Reward,
}

impl Default for Swarm {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            text: String::new(),
            radius: (7.0, 8.0),
            swell_time: Micros::from_millis(12_000),
            speed: 0.8,
            join_time: Micros::from_millis(5000),
            rest_time: Micros::from_millis(4000),
            escape: Escape::default(),
            nexuses: Vec::new(),
            reward: Reward::default(),
        }
    }
}

/// An attempt to leave a swarm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Escape {
    /// How long an attempt takes. The fight goes on meanwhile.
    pub time: Micros,
    /// The chance that a first attempt works.
    #[edit(kind = SHARE)]
    pub chance: f64,
    /// What each failure adds to that.
    #[edit(kind = SHARE)]
    pub gain: f64,
}

impl Default for Escape {
    fn default() -> Self {
        Self { time: Micros::from_millis(2000), chance: 0.5, gain: 0.25 }
    }
}

impl Escape {
    pub(crate) fn chance_after(self, failures: u8) -> f64 {
        (self.chance + self.gain * f64::from(failures)).min(1.0)
    }
}

/// A point in a swarm that makes wraiths. It is no fighter, and nothing can strike it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Nexus {
    /// Where it is from the centre, in shares of the radius.
    #[edit(kind = pair(half("across", OFFSET).start(0), half("down", OFFSET).start(0)))]
    pub at: (f32, f32),
    /// The archetypes that it makes, in order, and how many of each.
    #[edit(kind = pair(half("enemy", Kind::Id("enemies")), half("count", COUNT)))]
    #[edit(start_ron = r#"[("shade", 3)]"#)]
    #[edit(required)]
    pub wraiths: Vec<(Id, u8)>,
    /// How long it takes to make the first, or one in place of a dead one.
    pub first_after: Micros,
    /// The least time between two.
    pub every: Micros,
    /// It waits while so many of its own stand.
    #[edit(kind = COUNT)]
    pub most_alive: u8,
}

impl Default for Nexus {
    fn default() -> Self {
        let (first_after, every) = (Micros::from_millis(1000), Micros::from_millis(3000));
        Self { at: (0.0, 0.0), wraiths: Vec::new(), first_after, every, most_alive: 2 }
    }
}

impl Nexus {
    /// How many wraiths it makes in all.
    pub fn total(&self) -> u16 {
        self.wraiths.iter().fold(0, |sum, &(_, count)| sum.saturating_add(count.into()))
    }

    fn nth(&self, number: u16) -> Option<&Id> {
        let each = self.wraiths.iter().flat_map(|(id, count)| (0..*count).map(move |_| id));
        each.into_iter().nth(number.into())
    }

    pub(crate) fn position(&self, site: &Site) -> Vec3 {
        site.origin + site.along_ground(Vec2::from(self.at) * site.radius)
    }
}

/// What a designer sets on a swarm.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SwarmSetup {
    /// Its kind.
    pub swarm: Id,
    /// How far its centre wanders from where it was put.
    pub roam_range: f32,
    /// Points that it visits in turn, round and round, instead of wandering.
    pub route: Vec<Vec3>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Roaming {
    pub kind: Ref<Swarm>,
    pub setup: SwarmSetup,
    pub home: Vec3,
    pub goal: Option<Vec3>,
    /// The point of the route that it last made for.
    pub leg: Option<usize>,
    pub roamed: Micros,
    pub rests_until: Micros,
}

impl Roaming {
    pub fn radius(&self, data: &Library) -> f32 {
        let Swarm { radius: (least, most), swell_time, .. } = *data.get(self.kind);
        let share = Micros(self.roamed.0 % swell_time.0.max(1)).share_of(swell_time);
        least + (most - least) * (1.0 - libm::cosf(share * std::f32::consts::TAU)) / 2.0
    }
}

impl Encounter {
    pub(crate) fn kind<'a>(&self, data: &'a Library) -> Option<&'a Swarm> {
        self.swarm.as_ref().map(|it| data.get(it.kind))
    }

    /// Each nexus, and how many it has made.
    pub(crate) fn nexuses<'a>(&self, data: &'a Library) -> impl Iterator<Item = (&'a Nexus, u16)> {
        let all = self.kind(data).into_iter().flat_map(|swarm| &swarm.nexuses).enumerate();
        all.map(|(index, nexus)| (nexus, self.attempt.nexuses.get(index).map_or(0, |it| it.0)))
    }

    pub fn roam_from(&mut self, home: Vec3) {
        if let Some(it) = &mut self.swarm {
            (it.home, it.goal, it.leg) = (home, None, None);
        }
    }

    pub(crate) fn rest_from(&mut self, now: Micros, data: &Library) {
        if let Some(it) = &mut self.swarm {
            it.rests_until = now + data.get(it.kind).rest_time;
        }
    }
}

pub(crate) fn roam(fight: &mut Fight, it: &mut PlacedEncounter) {
    let Some(swarm) = it.run.swarm.as_mut().filter(|it| fight.now > it.rests_until) else {
        return;
    };
    let time = fight.now - fight.since.max(swarm.rests_until);
    swarm.roamed += time;
    it.site.radius = swarm.radius(fight.data);
    let mut left = fight.data.get(swarm.kind).speed * time.seconds_f32();
    // A route may be drawn with points far closer than one step, or all on one spot.
    for _ in 0..=swarm.setup.route.len() {
        let goal = swarm.goal.unwrap_or_else(|| next_goal(fight, swarm, it.site.origin));
        let distance = it.site.origin.distance(goal);
        it.site.origin = it.site.origin.move_towards(goal, left);
        swarm.goal = (distance > left).then_some(goal);
        left -= distance;
        if left <= 0.0 {
            break;
        }
    }
}

fn next_goal(fight: &mut Fight, swarm: &mut Roaming, from: Vec3) -> Vec3 {
    let SwarmSetup { route, roam_range, .. } = &swarm.setup;
    let far = |index: &usize| route[*index].distance_squared(from);
    let nearest = || (0..route.len()).min_by(|a, b| far(a).total_cmp(&far(b)));
    swarm.leg =
        swarm.leg.and_then(|leg| leg.wrapping_add(1).checked_rem(route.len())).or_else(nearest);
    match swarm.leg {
        Some(leg) => route[leg],
        None if *roam_range == 0.0 => swarm.home,
        None => {
            let way = rotated(Vec2::X, fight.dice.share() as f32 * 360.0);
            let far = *roam_range * libm::sqrtf(fight.dice.share() as f32);
            swarm.home + raised(fight.flattened(way) * far, 0.0)
        }
    }
}

pub(crate) fn make_wraiths(fight: &mut Fight, it: &mut PlacedEncounter) {
    let Some(swarm) = it.run.kind(fight.data) else { return };
    for (index, nexus) in swarm.nexuses.iter().enumerate() {
        let (attempt, source) = (&mut it.run.attempt, Some(index as u8));
        if attempt.nexuses.len() <= index {
            attempt.nexuses.push((0, attempt.joined_at.unwrap_or(fight.now) + nexus.first_after));
        }
        let sources = attempt.enemies.iter().map(|it| it.1);
        let alive = sources.chain(attempt.owed.iter().map(|it| it.1)).filter(|it| *it == source);
        let is_full = alive.count() >= nexus.most_alive.into();
        let (made, due) = &mut attempt.nexuses[index];
        if is_full {
            *due = (*due).max(fight.now + nexus.first_after);
        } else if let Some(kind) = nexus.nth(*made).filter(|_| fight.now >= *due) {
            let beside = rotated(Vec2::X, GOLDEN_ANGLE * f32::from(*made)) * BESIDE_NEXUS;
            (*made, *due) = (*made + 1, *due + nexus.every);
            let at = nexus.position(&it.site) + it.site.along_ground(beside);
            want(fight, it, source, Wanted::Wraith(kind.clone(), at));
        }
    }
}
