use riposte_core::*;

use super::{Trial, compare};
use crate::yard::*;

fn roll_and_strike(t: &mut Trial) {
    t.tap(Key::Dodge);
    t.wait(350);
    t.swing(Key::Light);
}

fn can_craft(t: &mut Trial, recipe: &str) -> bool {
    ["iron", "powder", "herb"].into_iter().for_each(|material| t.take(material));
    t.adventure.craft(recipe).is_ok()
}

fn are_hurt<const N: usize>(t: &Trial, foes: [FighterId; N]) -> [bool; N] {
    foes.map(|foe| t.lost(foe) > 0.0)
}

#[test]
fn rolling_cleave() {
    let (with, without) = compare("rolling_cleave", |t| {
        let passed = t.dummy(1.8, 0.0);
        roll_and_strike(t);
        t.swing(Key::Light);
        (t.hits(passed).len(), t.moves(t.player))
    });
    assert_eq!(with, (1, vec!["axe_rolling_cleave".into(), "axe_light_one".into()]));
    assert_eq!(without, (0, vec!["axe_light_one".into(); 2]));
}

#[test]
fn vaulting_thrust() {
    let reached = compare("vaulting_thrust", |t| {
        t.take("hunting_spear");
        let far = t.dummy(9.5, 0.0);
        roll_and_strike(t);
        t.lost(far) > 0.0
    });
    assert_eq!(reached, (true, false));
}

#[test]
fn earth_splitter() {
    let hurt = compare("earth_splitter", |t| {
        let line = [5.0, 7.0].map(|x| t.dummy(x, 0.0));
        t.swing(Key::Heavy);
        are_hurt(t, line)
    });
    assert_eq!(hurt, ([true; 2], [false; 2]));
}

#[test]
fn spear_flurry() {
    let hits = compare("spear_flurry", |t| {
        t.take("hunting_spear");
        let foe = t.dummy(2.5, 0.0);
        t.play(keys("L L L"));
        t.wait(1000);
        t.hits(foe).len()
    });
    assert_eq!(hits, (5, 3));
}

#[test]
fn javelin() {
    let (with, without) = compare("javelin", |t| {
        t.take("hunting_spear");
        let line = [11.0, 12.5].map(|x| t.dummy(x, 0.0));
        t.hold(Key::Heavy);
        t.wait(2500);
        (are_hurt(t, line), t.x(t.player) > 3.0)
    });
    assert_eq!((with, without), (([true; 2], false), ([false; 2], true)));
}

#[test]
fn second_wind() {
    let (with, without) = compare("second_wind", |t| {
        t.dummy(1.5, 0.0);
        t.play(keys("L L H"));
        t.fill(Pool::Stamina, 0.0);
        t.run_until(|it| {
            !heard!(it, it.player, EventKind::Input(InputEvent::FinisherLanded(id)) => id)
                .is_empty()
        });
        t.me().amount(Pool::Stamina)
    });
    assert!(with == 100.0 && without < 10.0, "{with} {without}");
}

#[test]
fn quick_draw() {
    let (with, without) = compare("quick_draw", |t| {
        t.shoot();
        heard!(t, t.player, at, EventKind::Fight(FightEvent::ProjectileLaunched(_)) => at)[0]
            .seconds()
    });
    assert_near(with, 0.17, 0.01);
    assert_near(without, 0.34, 0.01);
}

#[test]
fn piercing_arrows() {
    let hurt = compare("piercing_arrows", |t| {
        let line = [4.0, 6.0, 8.0].map(|x| t.dummy(x, 0.0));
        t.shoot();
        are_hurt(t, line)
    });
    assert_eq!(hurt, ([true; 3], [true, false, false]));
}

#[test]
fn pinning_arrows() {
    let (with, without) = compare("pinning_arrows", |t| {
        let foe = t.dummy(4.0, 0.0);
        t.shoot();
        t.pace(foe)
    });
    assert_near(with / without, 0.5, 0.01);
}

#[test]
fn triple_arrows() {
    let seen = compare("triple_arrows", |t| {
        let row = [-1.7, 0.0, 1.7].map(|z| t.dummy(8.0, z));
        t.take("arrow");
        t.shoot();
        (are_hurt(t, row), t.adventure.count("arrow"))
    });
    assert_eq!(seen, (([true; 3], 1), ([false, true, false], 1)));
}

#[test]
fn bodkin_points() {
    let answers = compare("bodkin_points", |t| {
        let foe = t.shield(5.0, 0.0);
        t.shoot();
        t.answers(foe)
    });
    assert_eq!(answers, (vec![Answer::None], vec![Answer::Blocked]));
}

#[test]
fn bursting_arrows() {
    let lost = compare("bursting_arrows", |t| {
        t.dummy(5.0, 0.0);
        let beside = t.dummy(5.0, 2.3);
        t.shoot();
        t.lost(beside)
    });
    assert_eq!(lost, (18.0, 0.0));
}

#[test]
fn tinkering() {
    let made = compare("tinkering", |t| ["caltrops", "smoke_pot"].map(|it| can_craft(t, it)));
    assert_eq!(made, ([true; 2], [false; 2]));
}

#[test]
fn serrated_jaws() {
    for trap in ["jaw_trap", "caltrops", "blast_trap"] {
        let bled = compare("serrated_jaws", |t| {
            let foe = t.dummy(1.5, 0.0);
            t.throw(trap, 2000);
            t.ticks(foe, "bleed") > 0.0
        });
        assert_eq!(bled, (true, false), "{trap}");
    }
}

#[test]
fn barbed_hook() {
    let seen = compare("barbed_hook", |t| {
        let foe = t.shield(6.0, 0.0);
        t.throw("hook", 1000);
        (t.x(foe) < 2.0, heard!(t, foe, EventKind::Fight(FightEvent::GuardBroken) => ()).len())
    });
    assert_eq!(seen, ((true, 1), (false, 0)));
}

#[test]
fn black_powder() {
    assert_eq!(compare("black_powder", |t| can_craft(t, "blast_trap")), (true, false));
}

#[test]
fn big_bang() {
    for blast in ["bomb", "blast_trap"] {
        let hurt = compare("big_bang", |t| {
            let foes = [1.5, 5.3, 5.7].map(|x| t.dummy(x, 0.0));
            t.throw(blast, 2000);
            are_hurt(t, foes)
        });
        assert_eq!(hurt, ([true, true, false], [true, false, false]), "{blast}");
    }
}

#[test]
fn wildfire() {
    for blast in ["bomb", "blast_trap"] {
        let burnt = compare("wildfire", |t| {
            let foe = t.dummy(1.5, 0.0);
            t.throw(blast, 3000);
            t.ticks(foe, "burning") > 0.0
        });
        assert_eq!(burnt, (true, false), "{blast}");
    }
}
