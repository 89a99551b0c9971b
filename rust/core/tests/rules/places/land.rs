//! A yard whose places are given the enemies that they ask for, as a game would give them.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use riposte_core::*;

use crate::yard::{Yard, ms, rules};

/// A `post` stands still and never attacks.
const DATA: &str = r#"(
    enemies: [(id: "post", health: 100, speed: 0, experience: 0)],
    moves: [
        (id: "test_bomb", weight: Heavy, damage: 10, delivery: Zone(look: "bomb", radius: 2, range: 8, pulses: 1, lasts: 0.1)),
        (id: "test_smoke", weight: Light, damage: 1, delivery: Zone(look: "smoke", radius: 2, range: 8, pulses: 1, lasts: 0.1)),
        (id: "test_arrow", damage: 10, delivery: Shot(speed: 10, range: 30)),
        (id: "test_beam", damage: 10, delivery: Shot(speed: 900, range: 30)),
        (id: "test_shove", damage: 1, poise: 999, weight: Heavy, knockback: 3, delivery: Swing(Arc(reach: 2, degrees: 90))),
    ],
    effects: [(id: "slow_poison", lasts: 60, parts: [DamageOverTime(share: 1, ticks: 60)])],
    swarms: [
        (
            id: "still", radius: (6, 6), speed: 0, escape: (time: 1, chance: 1),
            nexuses: [(wraiths: [("post", 3)], first_after: 0.5, every: 1)],
            reward: (experience: 40, items: {"coin": 5}),
        ),
        (id: "sticky", radius: (6, 6), speed: 0, escape: (time: 1, chance: 0, gain: 1), nexuses: [(wraiths: [("post", 1)])]),
        (id: "drifting", radius: (4, 6), swell_time: 8, speed: 2, nexuses: [(wraiths: [("post", 1)])]),
    ],
)"#;

pub struct Land {
    pub yard: Yard,
    pub rules: Arc<Rules>,
    answered: usize,
}

impl Deref for Land {
    type Target = Yard;
    fn deref(&self) -> &Yard {
        &self.yard
    }
}

impl DerefMut for Land {
    fn deref_mut(&mut self) -> &mut Yard {
        &mut self.yard
    }
}

pub fn circle(x: f32, z: f32, radius: f32) -> Site {
    Site::circle(Vec3::new(x, 0.0, z), radius)
}

pub fn named(mut site: Site, id: &str) -> Site {
    site.save_id = id.into();
    site
}

impl Land {
    pub fn new() -> Self {
        let (mut yard, rules) = (Yard::new(), rules(DATA));
        yard.step = ms(10);
        yard.battle.learn(&rules);
        Self { yard, rules, answered: 0 }
    }

    pub fn ally(&mut self, x: f32, z: f32) -> FighterId {
        let id = self.battle.add_fighter(Setup::default()).unwrap();
        self.battle.set_book(id, &Book::default(), true).unwrap();
        self.put(id, x, z);
        id
    }

    pub fn swarm_at(
        &mut self,
        site: Site,
        kind: &str,
        change: impl FnOnce(&mut SwarmSetup),
    ) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), SwarmSetup::default());
        setup.swarm = kind.into();
        change(&mut setup);
        self.yard.battle.set_swarm(id, site, &self.rules, setup).unwrap();
        id
    }

    /// It covers 14 to 26 along X.
    pub fn swarm(&mut self, kind: &str) -> PlaceId {
        self.swarm_at(circle(20.0, 0.0, 0.0), kind, |_| {})
    }

    pub fn pass(&mut self, millis: i64) {
        let end = self.battle.now() + ms(millis);
        self.yard.run(Micros::ZERO);
        self.answer();
        while self.battle.now() < end {
            let step = self.step.min(end - self.battle.now());
            self.yard.run(step);
            self.answer();
        }
    }

    fn answer(&mut self) {
        while let Some((_, event)) = self.yard.log.get(self.answered).cloned() {
            self.answered += 1;
            match event.what {
                EventKind::Place(
                    place,
                    PlaceEvent::Encounter(EncounterEvent::EnemyWanted(ticket, wanted)),
                ) => {
                    let (kind, at) = match wanted {
                        Wanted::Wraith(kind, at) => (kind, at),
                        Wanted::Placed(_, n) => {
                            ("post".into(), Vec3::new(20.0, 0.0, 2.0 + f32::from(n)))
                        }
                        other => panic!("{other:?}"),
                    };
                    let enemy =
                        self.yard.enemy_with(&self.rules, BrainSetup::new(&kind), at.x, at.z);
                    assert!(self.battle.supply_enemy(place, ticket, enemy).unwrap());
                }
                EventKind::Place(_, PlaceEvent::Encounter(EncounterEvent::EnemyDismissed)) => {
                    self.battle.remove_fighter(event.fighter).unwrap();
                }
                _ => {}
            }
            self.yard.run(Micros::ZERO);
        }
    }

    pub fn enter(&mut self, id: FighterId) {
        self.put(id, 16.0, 0.0);
        self.pass(10);
    }

    pub fn walk(&mut self, id: FighterId, heading: Vec2, millis: i64) {
        self.battle.steer(id, heading).unwrap();
        self.pass(millis);
        self.battle.steer(id, Vec2::ZERO).unwrap();
    }

    pub fn kill(&mut self, id: FighterId) {
        self.battle.set_pool(id, Pool::Health, 0.0).unwrap();
    }

    pub fn at(&self, place: PlaceId) -> EncounterView<'_> {
        self.battle.encounter(place).unwrap()
    }

    pub fn enemies(&self, place: PlaceId) -> Vec<FighterId> {
        self.at(place).enemies().collect()
    }

    pub fn members(&self, place: PlaceId) -> Vec<FighterId> {
        self.at(place).members().collect()
    }

    /// Kills its enemies as they come, until so many are left.
    pub fn cut_down_to(&mut self, place: PlaceId, left: u32) {
        for _ in 0..600 {
            if self.at(place).enemies_left() <= left {
                return;
            }
            self.enemies(place).into_iter().take(1).for_each(|id| self.kill(id));
            self.pass(100);
        }
        panic!("{} are left after a minute", self.at(place).enemies_left());
    }

    /// When each of a place's events came, and whose it was.
    pub fn times(&self, place: PlaceId, what: PlaceEvent) -> Vec<(f64, FighterId)> {
        let what = EventKind::Place(place, what);
        let found = self.log.iter().filter(|(_, event)| event.what == what);
        found.map(|(at, event)| (at.seconds(), event.fighter)).collect()
    }

    pub fn count(&self, place: PlaceId, what: PlaceEvent) -> usize {
        self.times(place, what).len()
    }

    pub fn rewarded(&self) -> Vec<Vec<FighterId>> {
        let earners = self.log.iter().filter_map(|(_, event)| match &event.what {
            EventKind::Place(_, PlaceEvent::Encounter(EncounterEvent::Rewarded(earners))) => {
                Some(earners.clone())
            }
            _ => None,
        });
        earners.collect()
    }

    pub fn x(&self, id: FighterId) -> f32 {
        self.view(id).position().x
    }

    /// What a save keeps of its places.
    pub fn saved(&self) -> PlacesProgress {
        let mut save = PlacesProgress::default();
        self.battle.store_places(&mut save);
        save
    }

    pub fn group(&mut self, fighter: Option<FighterId>) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), RespawnSetup::default());
        (setup.fighter, setup.delay) = (fighter, ms(2000));
        self.battle.set_respawn_group(id, named(Site::default(), "us"), setup).unwrap();
        id
    }

    pub fn shrine(&mut self, x: f32, change: impl FnOnce(&mut ShrineSetup)) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), ShrineSetup::default());
        change(&mut setup);
        self.battle.set_shrine(id, named(circle(x, 0.0, 1.0), &x.to_string()), setup).unwrap();
        id
    }
}
