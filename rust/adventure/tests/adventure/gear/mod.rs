//! Each built-in artifact, skill and item plays one little fight, with it and without it.

mod artifacts;
mod crafting;
mod items;
mod skills;

use std::ops::{Deref, DerefMut};

use riposte_adventure::*;
use riposte_core::*;

use crate::yard::*;

/// A four-way hero with an axe, at the origin and facing along X, and its adventure.
pub struct Trial {
    yard: Yard,
    pub adventure: Adventure,
    /// Whether this is the fight with the thing on trial.
    pub has_it: bool,
    witnessed: usize,
}

impl Deref for Trial {
    type Target = Yard;
    fn deref(&self) -> &Yard {
        &self.yard
    }
}

impl DerefMut for Trial {
    fn deref_mut(&mut self) -> &mut Yard {
        &mut self.yard
    }
}

/// What `play` finds with an item carried or a skill learned, and then without.
pub fn compare<T>(id: &str, play: impl Fn(&mut Trial) -> T) -> (T, T) {
    let [with, without] = [true, false].map(|has_it| {
        let mut trial = Trial { has_it, ..Trial::new() };
        match Rules::built_in().skill(id) {
            Ok(skill) => {
                skill.needs.iter().for_each(|needed| trial.learn(needed));
                has_it.then(|| trial.learn(id));
            }
            Err(_) => _ = has_it.then(|| trial.take(id)),
        }
        play(&mut trial)
    });
    (with, without)
}

impl Trial {
    pub fn new() -> Self {
        let (yard, adventure) = (Yard::new().at_rate(120), Adventure::new(Rules::built_in()));
        let mut trial = Self { yard, adventure, has_it: true, witnessed: 0 };
        let hero = trial.player;
        trial.set(hero, |it| it.four_way = true);
        trial.take("wood_axe");
        trial
    }

    /// Picks one up, and equips it if it can be.
    pub fn take(&mut self, item: &str) {
        self.adventure.add_item(item, 1).unwrap();
        _ = self.adventure.equip(item);
        self.equip_player();
    }

    pub fn learn(&mut self, skill: &str) {
        let entry = Rules::built_in().skill(skill).unwrap().clone();
        if self.adventure.has_skill(skill) {
            return;
        }
        entry.needs.iter().for_each(|needed| self.learn(needed));
        let mut reward = Reward::default();
        reward.experience = entry.cost;
        self.adventure.give(&reward, None).unwrap();
        self.adventure.learn(skill).unwrap();
        self.equip_player();
    }

    fn equip_player(&mut self) {
        self.adventure.apply_to(&mut self.yard.battle, self.yard.player).unwrap();
    }

    pub fn wait(&mut self, millis: i64) {
        for part in (0..millis).step_by(50) {
            self.yard.run(ms((millis - part).min(50)));
            let events: Vec<_> = self.log[self.witnessed..].iter().map(|it| it.1.clone()).collect();
            self.witnessed = self.log.len();
            self.adventure.observe(&self.yard.battle, self.yard.player, &events);
            self.equip_player();
        }
    }

    /// Uses the item on trial, in the fight that has it.
    pub fn use_it(&mut self, item: &str) {
        if self.has_it {
            self.use_item(item);
        }
    }

    pub fn use_item(&mut self, item: &str) {
        self.adventure.use_item(item, Some((&mut self.yard.battle, self.yard.player))).unwrap();
        self.equip_player();
    }

    /// Takes one more and uses it.
    pub fn throw(&mut self, item: &str, then_wait: i64) {
        self.take(item);
        self.use_item(item);
        self.wait(then_wait);
    }

    pub fn shoot(&mut self) {
        if self.adventure.count("bow") == 0 {
            self.take("bow");
        }
        self.take("arrow");
        self.use_item("bow");
        self.wait(1000);
    }

    /// One attack that begins no chain or combo for the next.
    pub fn swing(&mut self, key: Key) {
        assert!(self.tap(key));
        self.wait(1600);
    }

    pub fn roll(&mut self) {
        assert!(self.tap(Key::Dodge));
        self.wait(500);
    }

    /// How far it runs in a second.
    pub fn pace(&mut self, id: FighterId) -> f64 {
        let from = self.view(id).position();
        self.battle.steer(id, Vec2::Y).unwrap();
        self.wait(1000);
        self.battle.steer(id, Vec2::ZERO).unwrap();
        self.view(id).position().distance(from).into()
    }

    /// A foe that never staggers, with this much of 100 health.
    pub fn frail(&mut self, health: f64, x: f32, z: f32) -> FighterId {
        let id = self.dummy(x, z);
        self.set(id, |it| it.max_health = Some(100.0));
        self.battle.set_pool(id, Pool::Health, health).unwrap();
        id
    }

    /// A foe with its guard up, past the moment for a parry.
    pub fn shield(&mut self, x: f32, z: f32) -> FighterId {
        let id = self.dummy(x, z);
        self.battle.press(id, Key::Guard).unwrap();
        self.wait(500);
        id
    }

    /// An enemy that stands there, and has just begun to wind this move up.
    pub fn attacker(&mut self, archetype: &str, attack: &str, x: f32) -> FighterId {
        let id = self.puppet(archetype, x, 0.0);
        self.wait(50);
        self.order(id, attack);
        id
    }

    pub fn order(&mut self, id: FighterId, attack: &str) {
        assert!(self.battle.order_attack(id, attack).unwrap());
        self.run_until_state(id, BrainState::Telegraph);
    }

    /// The damage of each blow that it has taken.
    pub fn blows(&self, id: FighterId) -> Vec<f64> {
        self.hits(id).iter().map(|hit| hit.breakdown.total()).collect()
    }

    /// What it has lost to this effect's ticks.
    pub fn ticks(&self, id: FighterId, effect: &str) -> f64 {
        let all = heard!(self, id, EventKind::Fight(FightEvent::EffectTicked(it, amount)) => (it, amount));
        all.into_iter().filter(|(it, _)| it == effect).map(|(_, amount)| amount).sum()
    }

    pub fn x(&self, id: FighterId) -> f32 {
        self.view(id).position().x
    }
}

#[test]
fn every_artifact_skill_and_usable_item_has_its_test() {
    let rules = Rules::built_in();
    let require = |source: &str, id: &str| {
        let test = source.split_once(&format!("#[test]\nfn {id}() {{\n"));
        let body = test.and_then(|(_, rest)| rest.split_once("\n}\n")).map(|(body, _)| body);
        assert!(body.is_some_and(|it| it.contains(&format!("\"{id}\""))), "{id} has no test");
    };
    let [artifacts, items, skills] =
        [include_str!("artifacts.rs"), include_str!("items.rs"), include_str!("skills.rs")]
            .map(|source| source.replace('\r', ""));
    rules.skills().iter().for_each(|skill| require(&skills, &skill.id));
    for item in rules.items() {
        match item.kind.as_str() {
            "artifact" => require(&artifacts, &item.id),
            // What these are good for is in the tests of crafting.
            "material" | "currency" => {}
            _ => require(&items, &item.id),
        }
    }
}

#[test]
fn the_26_artifacts_differ_and_none_is_only_a_number() {
    let rules = Rules::built_in();
    let artifacts = rules.items().iter().filter(|item| item.kind == "artifact");
    let parts: Vec<_> = artifacts.map(|it| &rules.effect(&it.passives[0]).unwrap().parts).collect();
    assert_eq!(parts.len(), 26);
    for (place, own) in parts.iter().enumerate() {
        assert!(!parts[..place].contains(own));
        assert!(own.iter().any(|part| !matches!(part, Part::Modify(_))), "{own:?}");
    }
}
