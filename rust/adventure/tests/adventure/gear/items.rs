use riposte_core::*;

use super::{Trial, compare};
use crate::yard::*;

/// The damage of a light and a heavy attack, and then the effects that they started.
fn strikes_of(weapon: &str) -> (Vec<f64>, Vec<Id>) {
    let mut t = Trial::new();
    t.take(weapon);
    let foe = t.dummy(1.5, 0.0);
    t.swing(Key::Light);
    t.swing(Key::Heavy);
    (t.blows(foe), heard!(t, foe, EventKind::Fight(FightEvent::EffectStarted(id, _)) => id))
}

/// Whether a light attack reaches a foe at the side, and one far ahead.
fn reach_of(weapon: &str) -> [bool; 2] {
    let mut t = Trial::new();
    t.take("iron_spear");
    t.take(weapon);
    let foes = [t.dummy(1.0, 1.8), t.dummy(3.8, 0.0)];
    t.swing(Key::Light);
    foes.map(|foe| t.lost(foe) > 0.0)
}

fn damage_of_100(t: &mut Trial) -> f64 {
    let hero = t.player;
    let damage = t.hit(hero, 100.0, None).breakdown.total();
    t.wait(1000);
    damage
}

/// A stat just before and just after so many seconds from a buff's use.
fn around_the_end(item: &str, seconds: i64, stat: Stat) -> [f64; 2] {
    let mut t = Trial::new().at_once();
    t.throw(item, 0);
    assert_eq!(t.adventure.count(item), 0);
    [seconds * 1000 - 1, 2].map(|millis| {
        t.run(ms(millis));
        t.me().stat(stat.id()).unwrap().value
    })
}

impl Trial {
    fn at_once(mut self) -> Self {
        self.step = ms(100_000);
        self
    }

    /// How many hits a temporary weapon lasts.
    fn wear_out(&mut self, item: &str) -> usize {
        let (hero, foe) = (self.player, self.dummy(1.5, 0.0));
        self.throw(item, 0);
        while self.me().passives().any(|it| it.id == item) && self.hits(foe).len() < 30 {
            self.put(hero, 0.0, 0.0);
            self.swing(Key::Light);
        }
        self.hits(foe).len()
    }
}

#[test]
fn wood_axe() {
    assert_eq!(strikes_of("wood_axe"), (vec![40.0, 70.0], vec![]));
    assert_eq!(reach_of("wood_axe"), [true, false]);
}

#[test]
fn iron_axe() {
    assert_eq!(strikes_of("iron_axe"), (vec![50.0, 87.5], vec![]));
}

#[test]
fn war_axe() {
    assert_eq!(strikes_of("war_axe"), (vec![60.0, 105.0], vec!["bleed".into()]));
}

#[test]
fn hunting_spear() {
    assert_eq!(strikes_of("hunting_spear"), (vec![29.0, 62.0], vec![]));
    assert_eq!(reach_of("hunting_spear"), [false, true]);
}

#[test]
fn iron_spear() {
    assert_eq!(strikes_of("iron_spear"), (vec![36.25, 77.5], vec![]));
}

#[test]
fn fang_spear() {
    assert_eq!(strikes_of("fang_spear"), (vec![43.5, 93.0], vec!["mark".into()]));
}

#[test]
fn ember_axe() {
    let burnt = compare("ember_axe", |t| {
        let foe = t.dummy(1.5, 0.0);
        t.use_it("ember_axe");
        t.swing(Key::Light);
        t.ticks(foe, "burning") > 0.0
    });
    assert_eq!(burnt, (true, false));
    assert_eq!(Trial::new().wear_out("ember_axe"), 20);
}

#[test]
fn tusk_pike() {
    let thrust = |poise: f64| {
        compare("tusk_pike", |t| {
            t.take("hunting_spear");
            t.use_it("tusk_pike");
            let foe = t.dummy(2.0, 0.0);
            t.set(foe, |it| it.max_poise = Some(poise));
            t.swing(Key::Light);
            ((t.x(foe) - 2.0) * 100.0).round()
        })
    };
    assert_eq!([29.0, 87.0, 88.0].map(thrust), [(90.0, 45.0), (90.0, 0.0), (0.0, 0.0)]);
    assert_eq!(Trial::new().wear_out("tusk_pike"), 20);
}

#[test]
fn hide_vest() {
    assert_eq!(compare("hide_vest", damage_of_100), (85.0, 100.0));
}

#[test]
fn wolf_cloak() {
    let (with, without) = compare("wolf_cloak", |t| {
        let hero = t.player;
        (damage_of_100(t), t.pace(hero))
    });
    assert_eq!((with.0, without.0), (80.0, 100.0));
    assert_near(with.1 / without.1, 1.1, 0.001);
}

#[test]
fn iron_mail() {
    let (with, without) = compare("iron_mail", |t| {
        t.roll();
        (t.x(t.player), damage_of_100(t))
    });
    assert_near(with.0 / without.0, 0.75, 0.001);
    assert_eq!((with.1, without.1), (65.0, 100.0));
}

#[test]
fn bow() {
    let mut t = Trial::new();
    let foe = t.dummy(10.0, 0.0);
    t.shoot();
    assert_eq!((t.lost(foe), t.adventure.count("arrow")), (36.0, 0));
    let Trial { adventure, yard, .. } = &mut t;
    assert!(adventure.use_item("bow", Some((&mut yard.battle, yard.player))).is_err());
}

#[test]
fn bomb() {
    let mut t = Trial::new();
    let foe = t.shield(4.0, 0.0);
    t.throw("bomb", 1300);
    assert_eq!((t.lost(foe), t.adventure.count("bomb")), (0.0, 0));
    t.wait(200);
    assert_eq!((t.lost(foe), t.lost(t.player)), (110.0, 0.0));
}

#[test]
fn jaw_trap() {
    let mut t = Trial::new();
    t.throw("jaw_trap", 3000);
    let boar = t.enemy("wild_boar", 8.0, 0.0);
    t.run_until(|it| it.lost(boar) > 0.0);
    let caught_at = t.x(boar);
    t.wait(2400);
    assert_eq!((t.lost(boar), t.x(boar), t.battle.projectiles().count()), (50.0, caught_at, 0));
    assert_eq!(t.reactions(boar), ["snared"]);
}

#[test]
fn caltrops() {
    let seen = compare("caltrops", |t| {
        t.use_it("caltrops");
        t.wait(11_000);
        let foe = t.dummy(1.5, 0.0);
        t.wait(1000);
        (t.lost(foe) > 0.0, t.view(foe).stat("speed").unwrap().value)
    });
    assert_eq!(seen, ((true, 0.5), (false, 1.0)));
}

#[test]
fn blast_trap() {
    let mut t = Trial::new();
    t.throw("blast_trap", 1000);
    let near = t.dummy(3.0, 0.0);
    t.wait(2000);
    assert_eq!(t.lost(near), 0.0);
    let treader = t.dummy(0.8, 0.5);
    t.wait(100);
    assert_eq!([near, treader, t.player].map(|it| t.lost(it)), [110.0, 110.0, 0.0]);
}

#[test]
fn hook() {
    for (weight, ends_at) in [(WeightClass::Light, 1.2), (WeightClass::Boss, 7.0)] {
        let mut t = Trial::new();
        let foe = t.dummy(7.0, 0.0);
        t.set(foe, |it| it.weight = Some(weight));
        t.throw("hook", 1000);
        assert_near(t.x(foe), ends_at, 0.05);
        assert_eq!(t.adventure.count("hook"), 1);
    }
}

#[test]
fn smoke_pot() {
    let seen = compare("smoke_pot", |t| {
        let bandit = t.attacker("bandit", "bandit_slash", 1.5);
        t.use_it("smoke_pot");
        t.wait(2100);
        (t.view(bandit).state() == FighterState::Stagger, t.lost(t.player))
    });
    assert_eq!(seen, ((true, 0.0), (false, 26.0)));
}

#[test]
fn health_potion() {
    let health = compare("health_potion", |t| {
        t.fill(Pool::Health, 100.0);
        t.use_it("health_potion");
        t.me().amount(Pool::Health)
    });
    assert_eq!(health, (220.0, 100.0));
}

#[test]
fn great_potion() {
    let (with, without) = compare("great_potion", |t| {
        let hero = t.player;
        t.set(hero, |it| it.max_health = Some(1000.0));
        t.fill(Pool::Health, 100.0);
        ["bleed", "mark", "poisoned", "mighty"].into_iter().for_each(|it| t.apply(it, hero, 10.0));
        t.use_it("great_potion");
        t.run(Micros::ZERO);
        (
            t.me().amount(Pool::Health),
            heard!(t, hero, EventKind::Fight(FightEvent::EffectEnded(id)) => id),
        )
    });
    assert_eq!(with, (400.0, ["bleed", "mark", "poisoned"].map(Id::from).to_vec()));
    assert_eq!(without, (100.0, vec![]));
}

#[test]
fn might_tonic() {
    let lost = compare("might_tonic", |t| {
        let foe = t.dummy(1.5, 0.0);
        t.use_it("might_tonic");
        t.swing(Key::Light);
        t.lost(foe).round()
    });
    assert_eq!(lost, (56.0, 40.0));
    assert_eq!(around_the_end("might_tonic", 30, Stat::DamageDealt), [1.4, 1.0]);
}

#[test]
fn swift_tonic() {
    let (with, without) = compare("swift_tonic", |t| {
        let hero = t.player;
        t.use_it("swift_tonic");
        t.pace(hero)
    });
    assert_near(with / without, 1.3, 0.001);
    assert_eq!(around_the_end("swift_tonic", 30, Stat::Speed), [1.3, 1.0]);
}

#[test]
fn ironskin_tonic() {
    let seen = compare("ironskin_tonic", |t| {
        t.use_it("ironskin_tonic");
        (damage_of_100(t), t.reactions(t.player).len())
    });
    assert_eq!(seen, ((50.0, 0), (100.0, 1)));
    assert_eq!(around_the_end("ironskin_tonic", 20, Stat::PoiseTaken), [0.0, 1.0]);
}

#[test]
fn stew() {
    let spent = compare("stew", |t| {
        t.use_it("stew");
        [Key::Heavy, Key::Dodge].map(|key| {
            t.tap(key);
            let spent = 100.0 - t.me().amount(Pool::Stamina);
            t.wait(2000);
            spent
        })
    });
    assert_eq!(spent, ([8.0, 7.5], [16.0, 15.0]));
    assert_eq!(around_the_end("stew", 60, Stat::StaminaCost), [0.5, 1.0]);
}
