//! The damage formula: scaling, elements, defence and critical hits, from data alone.

use riposte_core::*;

use crate::yard::*;

const DATA: &str = r#"packs: [], stats: [(id: "strength", base: 10)], elements: [(id: "holy")],
    effects: [(id: "sear", lasts: 1, parts: [Modify(stat: "speed", times: 0.5)])],
    moves: [(id: "smite", damage: 20, scales: {"strength": 1.5}, element: "holy", effect: "sear"),
            (id: "ram", damage: 1, poise: 1000, weight: Heavy, knockback: 4), (id: "claw")],
    enemies: [(id: "ghoul", health: 1000, patterns: [(id: "a", moves: ["claw"], rest: (1, 2))], stats: {"defence": 6}, damage_taken: {"holy": 2})]"#;

fn duel() -> (Yard, FighterId) {
    let mut yard = Yard::of(DATA);
    let ghoul = yard.own_puppet("ghoul", 1.2);
    (yard, ghoul)
}

fn take(yard: &mut Yard, target: FighterId, used: &str) -> Hit {
    yard.battle.take_move(target, used, Some(yard.player)).unwrap().unwrap()
}

#[test]
fn the_named_factors_multiply_to_the_damage() {
    let (mut yard, ghoul) = duel();
    yard.battle.set_stat(yard.player, "crit_chance", 1.0).unwrap();
    yard.try_move("smite").unwrap();
    let hit = &yard.hits(ghoul)[0];
    assert_eq!((yard.lost(ghoul), hit.critical), ((20.0 + 15.0) * 2.0 * 2.0 - 6.0, true));
    let factors: Vec<_> = hit.named_factors().into_iter().filter(|it| it.1 != 1.0).collect();
    let names: Vec<_> = factors.iter().map(|it| it.0).collect();
    assert_eq!(names, ["move", "stats", "element", "critical", "defence"]);
    assert_same(factors.iter().map(|it| it.1).product(), yard.lost(ghoul));
}

#[test]
fn a_fighter_can_be_immune_to_an_element_and_its_effect() {
    let (mut yard, ghoul) = duel();
    yard.set(ghoul, |it| _ = it.stats.insert("holy_taken".into(), 0.0));
    assert_eq!(take(&mut yard, ghoul, "smite").answer, Answer::Immune);
    assert_eq!((yard.lost(ghoul), yard.stat(ghoul, "speed")), (0.0, 1.0));
}

#[test]
fn defence_never_heals() {
    let (mut yard, ghoul) = duel();
    yard.battle.set_pool(ghoul, Pool::Health, 500.0).unwrap();
    assert_eq!((take(&mut yard, ghoul, "ram").breakdown.total(), yard.lost(ghoul)), (0.0, 500.0));
}

#[test]
fn critical_hits_come_at_their_chance_and_again_from_a_snapshot() {
    let (mut yard, ghoul) = duel();
    yard.set(ghoul, |it| it.max_health = Some(1e6));
    yard.battle.set_stat(yard.player, "crit_chance", 0.25).unwrap();
    let snapshot = yard.battle.snapshot();
    let [first, second] = [(); 2].map(|()| {
        yard.battle.restore(&snapshot).unwrap();
        Vec::from_iter((0..1000).map(|_| take(&mut yard, ghoul, "smite").critical))
    });
    assert_eq!(first, second);
    assert_near(first.iter().filter(|it| **it).count() as f64, 250.0, 45.0);
}

#[test]
fn take_move_deals_the_whole_blow_from_any_distance() {
    let (mut yard, ghoul) = duel();
    yard.put(ghoul, 20.0, 0.0);
    assert_eq!(take(&mut yard, ghoul, "smite").breakdown.total(), 64.0);
    assert_eq!(yard.stat(ghoul, "speed"), 0.5);
    take(&mut yard, ghoul, "ram");
    yard.run(ms(2000));
    assert_near(yard.view(ghoul).position().x, 24.0, 0.1);
    assert!(yard.battle.take_move(ghoul, "smit", None).unwrap_err().to_string().contains("smite"));
}

#[test]
fn take_move_starts_the_time_of_safety_after_a_hit() {
    let (mut yard, ghoul) = duel();
    yard.set(yard.player, |it| it.invulnerable_after_hit = ms(500));
    let answers = [0, 400, 200].map(|millis| {
        yard.run(ms(millis));
        yard.battle.take_move(yard.player, "claw", Some(ghoul)).unwrap().unwrap().answer
    });
    assert_eq!(answers.map(Answer::id), ["none", "invulnerable", "none"]);
}
