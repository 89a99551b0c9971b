use super::*;

#[track_caller]
fn assert_refused(yard: &mut Yard, action: &str, target: Option<FighterId>, why: Refusal) {
    let look = |yard: &Yard| {
        let waits: Vec<_> = yard.me().actions().iter().map(|it| it.cooldown_left).collect();
        (yard.bars(), yard.me().amount(Pool::Mana), waits)
    };
    let (before, started) = (look(yard), yard.actions_started());
    assert_eq!(yard.order(action, target), Some(why.clone()));
    assert_eq!(look(yard), before);
    let told = heard!(yard, yard.player, EventKind::Overdrive(OverdriveEvent::ActionRefused(id, why)) => (id, why));
    assert_eq!(told.last(), Some(&(action.into(), why)));
    yard.run(ms(50));
    assert_eq!(yard.actions_started(), started);
}

#[test]
fn each_refusal_spends_nothing_and_says_why() {
    let mut yard = leader("warden");
    let (foe, friend) = (yard.dummy(9.0, 0.0), yard.friend(1.0, 0.0));
    yard.set_bars(24.0, 49.0);
    assert_refused(&mut yard, "stonebreaker", Some(foe), Refusal::Overdrive);
    assert_refused(&mut yard, "landslide", Some(foe), Refusal::Morale);
    yard.set_bars(100.0, 100.0);
    assert_refused(&mut yard, "stonebreaker", None, Refusal::NoTarget);
    assert_refused(&mut yard, "stonebreaker", Some(friend), Refusal::NoTarget);
    assert_refused(&mut yard, "field_dressing", Some(foe), Refusal::NoTarget);
    yard.locks(|it| it.pursues = false);
    assert_refused(&mut yard, "stonebreaker", Some(foe), Refusal::OutOfRange);
    yard.order("stand_firm", None);
    yard.run(ms(1000));
    assert_refused(&mut yard, "stand_firm", None, Refusal::Cooldown);
    yard.hit(yard.player, 1e8, None);
    assert_refused(&mut yard, "rally", None, Refusal::Dead);
    let unknown = yard.battle.use_action(yard.player, "raly", None).unwrap_err();
    assert!(unknown.to_string().contains("did you mean \"rally\""));
}

#[test]
fn an_actions_move_must_be_paid_for_too() {
    let mut yard = Yard::with(&Book::new(rules(
        r#"(moves: [(id: "nova", mana: 30, stamina: 30)],
        actions: [(id: "nova", name: "Nova", kind: Offensive, aim: User, makes: "nova")])"#,
    )));
    yard.locks(|_| {});
    yard.fill(Pool::Mana, 0.0);
    assert_refused(&mut yard, "nova", None, Refusal::Mana);
    yard.fill(Pool::Stamina, 0.0);
    assert_refused(&mut yard, "nova", None, Refusal::Stamina);
}

#[test]
fn an_action_is_walked_to_paid_once_as_it_starts_and_ready_when_its_cooldown_ends() {
    let mut yard = leader("warden");
    let foe = yard.dummy(9.0, 0.0);
    let action = drill().action("stonebreaker").unwrap().clone();
    yard.set_bars(100.0, 0.0);
    assert_eq!(yard.order(&action.id, Some(foe)), None);
    yard.run(ms(500));
    assert_eq!(yard.me().overdrive(), 100.0);
    yard.run_until(|yard| !yard.actions_started().is_empty());
    yard.run(action.cooldown - ms(2));
    assert_eq!((yard.me().overdrive(), yard.hits(foe).len()), (100.0 - action.cost, 1));
    assert_eq!(yard.order(&action.id, Some(foe)), Some(Refusal::Cooldown));
    yard.run(ms(2));
    assert_eq!(yard.order(&action.id, Some(foe)), None);
}

#[test]
fn an_order_that_comes_to_nothing_on_the_way_spends_nothing() {
    let told = |spoil: fn(&mut Yard, FighterId)| {
        let mut yard = leader("warden");
        let foe = yard.dummy(9.0, 0.0);
        yard.set_bars(100.0, 0.0);
        yard.order("stonebreaker", Some(foe));
        yard.run(ms(300));
        spoil(&mut yard, foe);
        yard.run(ms(4000));
        assert_eq!((yard.me().overdrive(), yard.actions_started().len()), (100.0, 0));
        heard!(yard, yard.player, EventKind::Overdrive(OverdriveEvent::ActionRefused(_, why)) => why)
    };
    assert_eq!(told(|yard, foe| _ = yard.hit(foe, 1e6, None)), [Refusal::NoTarget]);
    assert_eq!(told(|yard, foe| _ = yard.battle.remove_fighter(foe)), [Refusal::NoTarget]);
    assert_eq!(told(|yard, _| yard.battle.send_to(yard.player, None).unwrap()), []);
}

#[test]
fn an_order_given_on_the_move_is_walked_to_when_the_stick_is_let_go() {
    let mut yard = leader("warden");
    let foe = yard.dummy(9.0, 0.0);
    yard.set_bars(100.0, 0.0);
    yard.battle.steer(yard.player, Vec2::Y).unwrap();
    yard.order("stonebreaker", Some(foe));
    yard.run(ms(300));
    yard.battle.steer(yard.player, Vec2::ZERO).unwrap();
    yard.run_until(|yard| yard.lost(foe) > 0.0);
}

#[test]
fn one_that_does_not_pursue_is_told_of_a_wall_in_the_way() {
    let mut yard = leader("ranger");
    yard.locks(|it| it.pursues = false);
    yard.wall = Wall(Some(2.0));
    let foe = yard.dummy(5.0, 0.0);
    yard.set_bars(100.0, 0.0);
    yard.order("storm_shot", Some(foe));
    yard.run(MS);
    let told = heard!(yard, yard.player, EventKind::Overdrive(OverdriveEvent::ActionRefused(_, why)) => why);
    assert_eq!((told, yard.me().overdrive()), (vec![Refusal::OutOfRange], 100.0));
}

#[test]
fn an_action_cuts_a_basic_attack_short_and_the_lock_goes_on_afterwards() {
    let mut yard = leader("warden");
    let foe = yard.dummy(2.0, 0.0);
    yard.set_bars(25.0, 0.0);
    yard.lock(foe);
    yard.run(ms(100));
    yard.order("stonebreaker", None);
    yard.run_until(|yard| yard.moves(yard.player).len() == 3);
    assert_eq!(yard.moves(yard.player), ["mace_light_one", "stonebreaker", "mace_light_two"]);
    assert_eq!((yard.hits(foe).len(), yard.me().overdrive()), (1, 0.0));
}

fn after(build: &str, action: &str, mut yard: Yard, target: Option<FighterId>) -> Yard {
    assert!(drill().build(build).unwrap().actions.iter().any(|it| it == action));
    yard.set_bars(100.0, 100.0);
    assert_eq!(yard.order(action, target), None);
    yard.run(ms(2500));
    yard
}

#[test]
fn each_shipped_attack_reaches_whom_its_text_says_with_its_builds_element() {
    // The foe aimed at, one beside it, one far behind it, and one behind the player.
    let places = [(2.0, 0.0), (2.0, 1.5), (9.0, 0.0), (-2.0, 0.0)];
    let attacks = [
        ("warden", "stonebreaker", [true, true, false, false]),
        ("warden", "landslide", [true, true, false, true]),
        ("ranger", "storm_shot", [true, false, true, false]),
        ("ranger", "tempest", [true, true, false, false]),
        ("mystic", "fireball", [true, true, false, false]),
        ("mystic", "sunfall", [true, true, false, true]),
    ];
    for (build, action, reached) in attacks {
        let mut yard = leader(build);
        let (foes, friend) = (places.map(|(x, z)| yard.dummy(x, z)), yard.friend(1.0, 0.0));
        let yard = after(build, action, yard, Some(foes[0]));
        assert_eq!(foes.map(|foe| yard.lost(foe) > 0.0), reached, "{action}");
        assert_eq!(yard.hits(foes[0])[0].element, yard.me().build().unwrap().element);
        assert_eq!(yard.lost(friend), 0.0);
        let scorched = yard.view(foes[1]).effects().any(|(id, _)| id == "scorched");
        assert_eq!(scorched, build == "mystic");
        let (price, gain) = (drill().action(action).unwrap().clone(), 10.0);
        assert_eq!(yard.bars(), (100.0 - price.cost, (100.0 - price.morale + gain).min(100.0)));
    }
}

#[test]
fn each_shipped_stance_betters_its_own_reaction_for_ten_seconds() {
    let stances = [
        ("warden", "stand_firm", "block"),
        ("ranger", "keen_eye", "dodge"),
        ("mystic", "inner_well", "counter_beam"),
    ];
    for (build, action, defence) in stances {
        let plain = defender(build).odds(defence, "poke").mean();
        let mut yard = after(build, action, defender(build), None);
        yard.run(ms(7500));
        assert!(yard.odds(defence, "poke").mean() < plain * 0.7, "{action}");
        yard.run(ms(500));
        assert_same(yard.odds(defence, "poke").mean(), plain);
    }
}

/// What each of the player, two friends, a far friend and a foe has lost after an action.
fn lost_after(build: &str, action: &str) -> [f64; 5] {
    let mut yard = leader(build);
    let friends = [3.0, 5.0, 30.0].map(|x| yard.friend(x, 0.0));
    let all = [yard.player, friends[0], friends[1], friends[2], yard.dummy(0.0, 3.0)];
    for (id, damage) in all.into_iter().zip([200.0, 200.0, 300.0, 400.0, 500.0]) {
        yard.hit(id, damage, None);
    }
    let yard = after(build, action, yard, None);
    all.map(|id| yard.lost(id))
}

#[test]
fn each_shipped_support_helps_whom_its_text_says() {
    assert_eq!(lost_after("ranger", "field_dressing"), [200.0, 200.0, 160.0, 400.0, 500.0]);
    assert_eq!(lost_after("mystic", "warm_light"), [110.0, 110.0, 210.0, 400.0, 500.0]);

    let mut yard = leader("warden");
    let (friend, foe) = (yard.friend(3.0, 0.0), yard.dummy(0.0, 3.0));
    let mut yard = after("warden", "rally", yard, None);
    let rallied = |id| yard.view(id).effects().any(|(id, _)| id == "rallied");
    assert_eq!([friend, foe].map(rallied), [true, false]);
    yard.land("poke", foe, "all");
    assert_same(yard.lost(foe), 130.0);
}

#[test]
fn an_ally_who_steps_away_after_the_action_is_paid_for_is_still_helped() {
    let mut yard = leader("ranger");
    let friend = yard.friend(14.0, 0.0);
    yard.hit(friend, 140.0, None);
    yard.set_bars(100.0, 0.0);
    yard.order("field_dressing", None);
    yard.run(ms(100));
    yard.put(friend, 16.0, 0.0);
    yard.run(ms(500));
    assert_eq!(yard.lost(friend), 0.0);
}
