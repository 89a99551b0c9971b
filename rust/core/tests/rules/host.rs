//! The step stops before a hit lands, for the host to read the battle and have its say.

use riposte_core::*;

use crate::rewinding::melee::Melee;
use crate::yard::*;

/// A player whose hits wait for the host, with a foe of 30 health in front of it.
fn duel() -> (Battle, FighterId, FighterId) {
    let mut battle = Battle::new(1);
    run_scripts(&mut battle, true);
    let mut frail = Setup::default();
    (frail.team, frail.max_health) = (Some(1), Some(30.0));
    let player = battle.add_fighter(Setup::default()).unwrap();
    let foe = battle.add_fighter(frail).unwrap();
    battle.place(foe, Vec3::X * 1.2).unwrap();
    (battle, player, foe)
}

fn run_scripts(battle: &mut Battle, runs: bool) {
    let mut settings = battle.settings();
    settings.runs_scripts = runs;
    battle.set_settings(settings).unwrap();
}

fn pending(battle: &Battle) -> Option<(FighterId, &Hit)> {
    battle.request().and_then(|it| Some((it.target, it.hit?)))
}

fn swing(battle: &mut Battle, player: FighterId, key: Key) -> Vec<Event> {
    battle.press(player, key).unwrap();
    battle.release(player, key).unwrap();
    battle.step(ms(1000), &mut Wall(None)).collect()
}

fn answer(battle: &mut Battle, change: HitChange) -> Vec<Event> {
    battle.resume(change, &mut Wall(None)).unwrap().collect()
}

fn damage(amount: f64) -> HitChange {
    HitChange { damage: Some(amount), ..HitChange::default() }
}

fn health(battle: &Battle, id: FighterId) -> f64 {
    battle.fighter(id).unwrap().amount(Pool::Health)
}

fn struck(events: &[Event]) -> Vec<&Hit> {
    let hits = events.iter().filter_map(|it| match &it.what {
        EventKind::Fight(FightEvent::Struck(hit)) => Some(hit),
        _ => None,
    });
    hits.collect()
}

#[test]
fn the_host_reads_the_battle_and_changes_the_damage() {
    let (mut battle, player, foe) = duel();
    let events = swing(&mut battle, player, Key::Light);
    let (target, hit) = pending(&battle).unwrap();
    assert_eq!(events.last().unwrap().what, FightEvent::HostAsked.into());
    assert_eq!((target, hit.attacker, health(&battle, foe)), (foe, Some(player), 30.0));

    let stopped_at = battle.now();
    assert_eq!((battle.step(ms(100), &mut Wall(None)).count(), battle.now()), (0, stopped_at));
    assert!(battle.resume(damage(f64::NAN), &mut Wall(None)).is_err());
    let a_tenth = health(&battle, foe) / 10.0;
    let events = answer(&mut battle, damage(a_tenth));
    assert_eq!((struck(&events)[0].breakdown.total(), health(&battle, foe)), (3.0, 27.0));
    assert!(stopped_at < ms(500) && battle.now() == ms(1000));
    assert_eq!(battle.resume(damage(1.0), &mut Wall(None)).err(), Some(Error::NoPendingHit));
}

#[test]
fn the_host_cancels_a_killing_hit() {
    let (mut battle, player, foe) = duel();
    battle.set_pool(foe, Pool::Health, 1.0).unwrap();
    swing(&mut battle, player, Key::Light);
    assert!(pending(&battle).unwrap().1.killed);
    let events = answer(&mut battle, HitChange { cancel: true, ..HitChange::default() });
    let hit = struck(&events)[0];
    assert_eq!((hit.answer, hit.killed, health(&battle, foe)), (Answer::Cancelled, false, 1.0));
    assert_eq!(battle.fighter(player).unwrap().hit_count(), 0);
}

#[test]
fn the_host_changes_poise_and_knockback() {
    let (mut battle, player, foe) = duel();
    swing(&mut battle, player, Key::Light);
    answer(
        &mut battle,
        HitChange { poise: Some(1e6), knockback: Some(5.0), ..HitChange::default() },
    );
    assert!(battle.fighter(foe).unwrap().position().x > 3.0);
}

#[test]
fn an_effect_takes_its_share_of_the_changed_damage() {
    let (mut battle, player, foe) = duel();
    battle.learn(&rules(
        r#"(effects: [(id: "leech", parts: [HealAttacker(share: 0.5)])],
            moves: [(id: "bite", damage: 2, effect: "leech")])"#,
    ));
    battle.set_pool(player, Pool::Health, 10.0).unwrap();
    battle.use_move(player, "bite").unwrap();
    battle.step(ms(1000), &mut Wall(None));
    answer(&mut battle, damage(20.0));
    assert_eq!((health(&battle, player), health(&battle, foe)), (20.0, 10.0));
}

#[test]
fn hits_from_calls_and_effects_wait_their_turns() {
    let (mut battle, player, foe) = duel();
    let sting = rules(r#"(effects: [(id: "sting", parts: [Hurt(share: 1)])])"#);
    assert_eq!(battle.take_hit(foe, 5.0, Some(player)), Ok(None));
    battle.apply_effect(Some(&sting), "sting", Some(player), foe, 7.0).unwrap();
    let mut asked = Vec::new();
    while let Some((_, hit)) = pending(&battle) {
        asked.push((hit.kind, hit.breakdown.total()));
        answer(&mut battle, damage(1.0));
    }
    assert_eq!(asked, [(HitKind::Direct, 5.0), (HitKind::Splash, 7.0)]);
    assert_eq!((health(&battle, foe), battle.now()), (28.0, Micros::ZERO));
    run_scripts(&mut battle, false);
    assert!(battle.take_hit(foe, 5.0, None).unwrap().is_some());
}

#[test]
fn a_swing_that_the_host_leaves_alone_goes_as_if_it_had_not_asked() {
    let (mut asking, player, _) = duel();
    let mut plain = asking.clone();
    run_scripts(&mut plain, false);
    let mut events = swing(&mut asking, player, Key::Heavy);
    events.pop();
    events.extend(answer(&mut asking, HitChange::default()));
    assert_eq!((struck(&events).len(), &events), (1, &swing(&mut plain, player, Key::Heavy)));
}

#[test]
fn a_hit_that_no_script_wants_a_say_in_does_not_stop_the_step() {
    let (mut battle, player, foe) = duel();
    battle.press(player, Key::Light).unwrap();
    battle.step(ms(1000), &mut OpenField);
    assert!(battle.request().is_none() && health(&battle, foe) < 30.0);
}

#[test]
fn a_scripted_condition_is_asked_before_the_hit_and_a_scripted_part_is_called() {
    let (mut battle, player, foe) = duel();
    let data = rules(
        r#"(format: 2, effects: [(id: "moonlit", passive: true, parts: [
                ModifyIf(stat: "damage_dealt", times: 2, when: [Script("is_night")])]),
            (id: "howl", parts: [Script("howl")])], moves: [(id: "bite", damage: 4, effect: "howl")])"#,
    );
    battle.learn(&data);
    battle.set_passives(player, "fur", Some(&data), &["moonlit".into()]).unwrap();
    assert_eq!(battle.fighter(player).unwrap().scripted_conditions(true), ["is_night"]);
    for (is_night, dealt) in [(true, 8.0), (false, 4.0)] {
        battle.use_move(player, "bite").unwrap();
        battle.step(ms(1000), &mut Wall(None));
        assert!(battle.request().unwrap().hit.is_none());
        battle.answer_condition(player, &"is_night".into(), is_night).unwrap();
        answer(&mut battle, HitChange::default());
        assert_eq!(pending(&battle).unwrap().1.breakdown.total(), dealt);
        let called = FightEvent::ScriptCalled("howl".into(), Some(player), dealt).into();
        let events = answer(&mut battle, HitChange::default());
        assert!(events.iter().any(|it| it.fighter == foe && it.what == called));
    }
}

/// Answers every hit in one of several ways, some of which pull the battle from under the step.
fn meddle(battle: &mut Battle, count: usize) -> Vec<Event> {
    let Request { target, attacker, .. } = battle.request().unwrap();
    let is_enemy = |id: &FighterId| battle.fighter(*id).is_ok_and(|it| it.archetype().is_some());
    let enemy = [Some(target), attacker].into_iter().flatten().find(is_enemy);
    let projectile = battle.projectiles().next().map(|it| it.id);
    match (count % 13, enemy, projectile) {
        (0, Some(enemy), _) => _ = battle.remove_fighter(enemy),
        (1, Some(enemy), _) => _ = battle.set_pool(enemy, Pool::Health, 0.0),
        (2 | 3, _, Some(projectile)) => battle.remove_projectile(projectile),
        (4, ..) => _ = battle.take_hit(target, 3.0, None),
        _ => {}
    }
    let change = HitChange {
        damage: count.is_multiple_of(3).then_some(2.0),
        cancel: count.is_multiple_of(7),
        ..HitChange::default()
    };
    battle.resume(change, &mut Wall(Some(2.0))).unwrap().collect()
}

#[test]
fn a_stopped_battle_takes_commands_and_can_be_snapshotted_and_replayed() {
    let (mut count, mut kinds) = (0, Vec::new());
    for seed in 1..4 {
        let (melee, mut battle) = Melee::start(seed);
        run_scripts(&mut battle, true);
        battle.start_recording();
        let (mut all, mut restored) = (Vec::new(), Battle::new(0));
        for step in 0..3000 {
            all.extend(melee.run(step, &mut battle));
            while let Some(request) = battle.request() {
                kinds.extend(request.hit.map(|it| it.kind));
                restored.restore(&battle.snapshot()).unwrap();
                let events = meddle(&mut battle, count);
                assert_eq!(meddle(&mut restored, count), events);
                assert!(restored.snapshot() == battle.snapshot());
                all.extend(events);
                count += 1;
            }
        }
        let mut playback = Playback::open(&battle.stop_recording().unwrap(), &[]).unwrap();
        assert!(Vec::from_iter(playback.step(playback.length()).unwrap()) == all);
    }
    for kind in [HitKind::Swing, HitKind::Projectile, HitKind::Splash, HitKind::Direct] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}
