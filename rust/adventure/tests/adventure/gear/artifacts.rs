use riposte_core::*;

use super::{Trial, compare};
use crate::yard::*;

/// The first light attack of the axe.
const CHOP: f64 = 40.0;

/// A bandit's slash, of 26, lands on the hero.
fn be_slashed(t: &mut Trial) -> FighterId {
    let bandit = t.attacker("bandit", "bandit_slash", 1.5);
    t.wait(1000);
    bandit
}

#[test]
fn bramble_heart() {
    let lost = compare("bramble_heart", |t| {
        let (bandit, archer) = (be_slashed(t), t.attacker("archer", "archer_shot", -6.0));
        t.wait(1600);
        [t.lost(t.player), t.lost(bandit), t.lost(archer)]
    });
    assert_eq!(lost, ([50.0, 26.0, 0.0], [50.0, 0.0, 0.0]));
}

#[test]
fn phoenix_feather() {
    let left = compare("phoenix_feather", |t| {
        let hero = t.player;
        t.step = ms(1000);
        [0, 119_000, 1000].map(|pause| {
            t.run(ms(pause));
            t.battle.revive(hero).unwrap();
            t.hit(hero, 5000.0, None);
            t.me().amount(Pool::Health).round()
        })
    });
    assert_eq!(left, ([91.0, 0.0, 91.0], [0.0; 3]));
}

#[test]
fn leech_fang() {
    let health = compare("leech_fang", |t| {
        t.fill(Pool::Health, 100.0);
        t.frail(60.0, 1.5, 0.0);
        [(); 2].map(|()| {
            t.swing(Key::Light);
            t.me().amount(Pool::Health)
        })
    });
    assert_eq!(health, ([100.0, 120.0], [100.0, 100.0]));
}

#[test]
fn ember_boots() {
    let burns = compare("ember_boots", |t| {
        let chaser = t.dummy(-1.0, 0.0);
        t.roll();
        t.wait(4000);
        t.blows(chaser)
    });
    assert_eq!(burns, (vec![10.0; 6], vec![]));
}

#[test]
fn mirror_scale() {
    let lost = compare("mirror_scale", |t| {
        let archer = t.attacker("archer", "archer_shot", 8.0);
        t.run_until(|it| it.battle.projectiles().any(|arrow| arrow.position.x < 3.0));
        t.roll();
        t.wait(1000);
        (t.answers(t.player), t.lost(archer))
    });
    assert_eq!(lost, ((vec![Answer::Dodged], 24.0), (vec![Answer::Dodged], 0.0)));
}

#[test]
fn cracked_hourglass() {
    let seen = compare("cracked_hourglass", |t| {
        let (hero, bandit) = (t.player, t.attacker("bandit", "bandit_slash", 1.5));
        t.wait(680);
        t.roll();
        t.put(hero, 1.0, 0.0);
        t.wait(1000);
        t.order(bandit, "bandit_slash");
        (t.view(bandit).timeline().unwrap().windup, t.view(bandit).stat("speed").unwrap().value)
    });
    assert_eq!(seen, ((ms(1400), 0.5), (ms(700), 1.0)));
}

#[test]
fn storm_bead() {
    let arcs = compare("storm_bead", |t| {
        t.dummy(1.5, 0.0);
        let others = [5.0, 6.0, 7.0].map(|x| t.dummy(x, 0.0));
        [(); 3].map(|()| {
            t.swing(Key::Light);
            others.iter().filter(|&&other| t.lost(other) > 0.0).count()
        })
    });
    assert_eq!(arcs, ([0, 0, 2], [0; 3]));
}

#[test]
fn frost_shard() {
    let paces = compare("frost_shard", |t| {
        let foe = t.dummy(1.5, 0.0);
        [Key::Light, Key::Heavy].map(|key| {
            t.swing(key);
            t.view(foe).stat("speed").unwrap().value
        })
    });
    assert_eq!(paces, ([1.0, 0.5], [1.0, 1.0]));
}

#[test]
fn viper_tooth() {
    let (with, without) = compare("viper_tooth", |t| {
        let foe = t.dummy(1.5, 0.0);
        t.swing(Key::Light);
        t.shoot();
        t.wait(5000);
        t.lost(foe)
    });
    assert_same(with, CHOP + 36.0 * 2.0);
    assert_same(without, CHOP + 36.0);
}

#[test]
fn powder_skull() {
    let lost = compare("powder_skull", |t| {
        t.frail(10.0, 2.0, 0.0);
        let bystander = t.dummy(4.2, 0.0);
        t.swing(Key::Light);
        [t.lost(bystander), t.lost(t.player)]
    });
    assert_eq!(lost, ([50.0, 0.0], [0.0, 0.0]));
}

#[test]
fn wind_charm() {
    let lost = compare("wind_charm", |t| {
        let far = t.dummy(7.0, 0.0);
        [300.0, 299.0].map(|health| {
            t.fill(Pool::Health, health);
            t.swing(Key::Light);
            t.lost(far)
        })
    });
    assert_eq!(lost, ([18.0, 18.0], [0.0, 0.0]));
}

#[test]
fn cutpurse_veil() {
    let (with, without) = compare("cutpurse_veil", |t| {
        let foe = t.dummy(1.5, 0.0);
        t.swing(Key::Light);
        t.battle.face(foe, Vec2::X).unwrap();
        t.swing(Key::Light);
        (t.blows(foe), t.reactions(foe))
    });
    assert_eq!(with, (vec![CHOP, CHOP * 2.0], vec!["dazed".into()]));
    assert_eq!(without, (vec![CHOP, CHOP], vec![]));
}

#[test]
fn moth_cloak() {
    let notices = Rules::built_in().enemy("bandit").unwrap().notices;
    let (with, without) = compare("moth_cloak", |t| {
        let far = t.puppet("bandit", notices * 0.55, 0.0);
        let near = t.puppet("bandit", -notices * 0.45, 0.0);
        t.wait(1000);
        let noticed = [far, near].map(|it| t.view(it).target().is_some());
        t.shoot();
        t.shoot();
        (noticed, t.blows(far))
    });
    assert_eq!(with, ([false, true], vec![108.0, 36.0]));
    assert_eq!(without, ([true, true], vec![36.0, 36.0]));
}

#[test]
fn berserker_torc() {
    let (with, without) = compare("berserker_torc", |t| {
        let hero = t.player;
        [200.0, 99.0].map(|health| {
            t.fill(Pool::Health, health);
            t.hit(hero, 30.0, None);
            let state = t.me().state();
            t.wait(1000);
            t.tap(Key::Light);
            let windup = t.me().timeline().unwrap().windup;
            t.wait(1600);
            (state, windup)
        })
    });
    assert_eq!(with, [(FighterState::Stagger, ms(260)), (FighterState::Idle, ms(130))]);
    assert_eq!(without, [(FighterState::Stagger, ms(260)); 2]);
}

#[test]
fn headsman_coin() {
    let alive = compare("headsman_coin", |t| {
        let foes = [(0.24, -1.0), (0.26, 0.0), (0.24, 1.0)].map(|(share, z)| {
            let foe = t.dummy(1.5, z);
            t.battle.set_pool(foe, Pool::Health, share * 1e6).unwrap();
            foe
        });
        t.set(foes[2], |it| it.weight = Some(WeightClass::Boss));
        t.swing(Key::Light);
        foes.map(|foe| t.view(foe).is_alive())
    });
    assert_eq!(alive, ([false, true, true], [true; 3]));
}

#[test]
fn ram_horn() {
    let reactions = compare("ram_horn", |t| {
        let bearer = t.puppet("shield_bearer", 2.5, 0.0);
        t.roll();
        t.reactions(bearer)
    });
    assert_eq!(reactions, (vec!["knockdown".into()], vec![]));
}

#[test]
fn lodestone() {
    let (with, without) = compare("lodestone", |t| {
        let foe = t.dummy(-4.5, 0.0);
        t.swing(Key::Heavy);
        t.x(foe)
    });
    assert!(with > -1.5 && without == -4.5, "{with} {without}");
}

#[test]
fn smith_wedge() {
    let answers = compare("smith_wedge", |t| {
        let foe = t.shield(1.5, 0.0);
        t.swing(Key::Light);
        t.swing(Key::Heavy);
        t.answers(foe)
    });
    assert_eq!(answers, (vec![Answer::Blocked, Answer::None], vec![Answer::Blocked; 2]));
}

#[test]
fn hare_foot() {
    let (with, without) = compare("hare_foot", |t| {
        t.frail(10.0, 1.5, 0.0);
        t.swing(Key::Light);
        let hero = t.player;
        let pace = t.pace(hero);
        t.fill(Pool::Stamina, 0.0);
        (pace, t.tap(Key::Dodge))
    });
    assert_near(with.0 / without.0, 1.4, 0.01);
    assert_eq!((with.1, without.1), (true, false));
}

#[test]
fn hawk_eye() {
    let falls = compare("hawk_eye", |t| {
        let foe = t.dummy(6.0, 0.0);
        [6.0, 8.0].map(|x| {
            t.put(foe, x, 0.0);
            t.shoot();
            t.reactions(foe) == ["knockdown"]
        })
    });
    assert_eq!(falls, ([false, true], [false; 2]));
}

#[test]
fn turtle_shell() {
    let lost = compare("turtle_shell", |t| {
        let (hero, archer) = (t.player, t.attacker("archer", "archer_shot", 8.0));
        t.wait(2200);
        let standing = t.lost(hero);
        t.order(archer, "archer_shot");
        t.battle.steer(hero, Vec2::X * 0.2).unwrap();
        t.wait(2000);
        [standing, t.lost(hero) - standing]
    });
    assert_eq!(lost, ([0.0, 24.0], [24.0, 24.0]));
}

#[test]
fn duelist_ribbon() {
    let (with, without) = compare("duelist_ribbon", |t| {
        let captain = t.attacker("captain", "captain_cleave", 2.0);
        t.swing(Key::Light);
        (t.reactions(captain), t.lost(t.player))
    });
    assert_eq!((with, without), ((vec!["stagger".into()], 0.0), (vec![], 38.0)));
}

#[test]
fn echo_bell() {
    let blows = compare("echo_bell", |t| {
        let (foe, behind) = (t.dummy(2.0, 0.0), t.dummy(4.2, 0.0));
        t.swing(Key::Heavy);
        [t.blows(foe), t.blows(behind)]
    });
    assert_eq!(blows, ([vec![70.0, 35.0], vec![35.0]], [vec![70.0], vec![]]));
}

#[test]
fn amber_drop() {
    let damage = compare("amber_drop", |t| {
        let hero = t.player;
        t.step = ms(1000);
        [0, 19_000, 1000].map(|pause| {
            t.run(ms(pause));
            t.hit(hero, 50.0, None).breakdown.total()
        })
    });
    assert_eq!(damage, ([0.0, 50.0, 0.0], [50.0; 3]));
}

#[test]
fn wolf_totem() {
    let thrown = compare("wolf_totem", |t| {
        let (hero, foe) = (t.player, t.dummy(2.0, 0.0));
        [-2.0, 2.0].map(|z| {
            t.dummy(0.0, z);
            t.hit(hero, 5.0, Some(foe));
            t.wait(500);
            t.x(foe) > 5.0
        })
    });
    assert_eq!(thrown, ([false, true], [false; 2]));
}

#[test]
fn toad_stone() {
    let (with, without) = compare("toad_stone", |t| {
        let foe = t.dummy(2.0, 0.0);
        t.fill(Pool::Health, 100.0);
        t.throw("health_potion", 3000);
        t.ticks(foe, "poisoned")
    });
    assert!(with > 0.0 && without == 0.0);
}
