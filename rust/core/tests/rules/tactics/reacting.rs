//! Prompts and choices, in running time and with the clock stopped.

use super::*;

fn closed(yard: &Yard) -> Vec<u32> {
    heard!(yard, yard.player, EventKind::Rolls(RollsEvent::PromptClosed(prompt)) => prompt)
}

fn refusals(yard: &Yard) -> Vec<Refusal> {
    heard!(yard, yard.player, EventKind::Rolls(RollsEvent::ChoiceRefused(_, why)) => why)
}

#[test]
fn a_choice_is_made_during_the_telegraph_can_be_changed_and_is_paid_for_as_the_blow_lands() {
    let mut yard = defender("");
    let foe = yard.attacker("poke", 1.5, 0.0);
    assert!(yard.choose("half"));
    yard.run(ms(899));
    let Prompt { id, attacker, damage, left, lasts, choice, .. } = yard.me().prompts()[0];
    assert_eq!((attacker, damage, left, lasts), (Some(foe), 100.0, ms(100), ms(1000)));
    assert_eq!(choice.unwrap(), "half");
    assert!(yard.choose("back"));
    assert_eq!(yard.me().amount(Pool::Mana), 100.0);
    yard.run(ms(101));
    assert_near(yard.me().amount(Pool::Mana), 40.0, 0.1);
    assert_eq!((yard.lost(yard.player), yard.lost(foe)), (0.0, 50.0));
    assert_eq!((yard.answers(yard.player), yard.rolled()[0].prompt), (vec![Answer::Stopped], id));
    yard.run(ms(1000));
    assert!(!yard.choose("half"));
    assert_eq!((closed(&yard), refusals(&yard)), (vec![id], vec![Refusal::NoTarget]));
}

#[test]
fn with_no_choice_it_falls_back_or_takes_the_blow() {
    let fallbacks = [
        (Fallback::Nothing, 100.0),
        (Fallback::Always("half".into()), 50.0),
        (Fallback::Best, 0.0),
    ];
    for (fallback, lost) in fallbacks {
        let mut yard = defender("");
        yard.rolls(yard.player, |it| it.fallback = fallback);
        yard.attacker("poke", 1.5, 0.0);
        yard.run(ms(2000));
        assert_eq!((yard.lost(yard.player), closed(&yard).len()), (lost, 1));
    }
}

#[test]
fn mana_that_is_promised_to_one_counter_is_not_there_for_another() {
    let mut yard = defender("");
    yard.attacker("poke", 1.5, 0.0);
    yard.attacker("poke", -1.5, 0.0);
    assert!(yard.choose("back"));
    assert!(yard.me().odds_at(None).iter().all(|it| it.affordable != (it.defence.id == "back")));
    assert!(!yard.choose("back"));
    yard.fill(Pool::Mana, 0.0);
    yard.run(ms(1500));
    assert_eq!((refusals(&yard), yard.lost(yard.player)), (vec![Refusal::Mana; 2], 200.0));
    assert_eq!(yard.battle.roll_against(yard.player, "back", "poke", None), Ok(None));
}

#[test]
fn the_odds_of_a_later_prompt_count_the_choices_before_it() {
    for (first, second) in [("dodge", "dodge"), ("brace", "dodge"), ("brace", "block")] {
        let mut yard = defender("");
        yard.roll("dodge", "poke", None);
        yard.attacker("poke", 1.5, 0.0);
        yard.attacker("poke", -1.5, 0.0);
        yard.choose(first);
        let odds = yard.me().odds_at(None);
        let shown = odds.iter().find(|it| it.defence.id == second).unwrap().penalty;
        yard.choose(second);
        yard.run(ms(1500));
        assert_eq!(yard.rolled()[2].penalty, shown, "{first}, {second}");
    }
}

#[test]
fn one_roll_settles_every_hit_of_an_attack() {
    let mut yard = defender("");
    yard.attacker("twice", 1.5, 0.0);
    yard.choose("half");
    yard.run(ms(2000));
    assert_eq!((yard.lost(yard.player), yard.rolled().len()), (100.0, 1));
    yard.roll("half", "twice", None);
    assert_eq!((yard.lost(yard.player), yard.rolled().len()), (200.0, 2));
}

#[test]
fn a_status_comes_only_with_a_blow_that_gets_through() {
    for (defence, chilled) in [("none", 0), ("back", 0), ("half", 1)] {
        let mut yard = defender("");
        yard.roll(defence, "frost_claw", None);
        assert_eq!(yard.me().effects().count(), chilled);
    }
}

#[test]
fn a_shot_can_be_answered_until_it_arrives_and_a_seeker_follows_its_target() {
    let mut yard = defender("");
    yard.attacker("ember_seeker", 9.0, 0.0);
    yard.run_until(|yard| yard.battle.projectiles().count() == 1);
    yard.put(yard.player, 0.0, 3.0);
    yard.run(ms(300));
    assert!(yard.choose("half"));
    yard.run(ms(1500));
    assert_eq!(yard.answers(yard.player), [Answer::Lessened]);
}

#[test]
fn two_beams_clash_and_the_winner_drives_the_other_back() {
    let mut yard = defender("");
    let behind = yard.friend(-2.0, 0.0);
    let foe = yard.enemy_with(&drill(), BrainSetup::new("storm_wraith"), 5.0, 0.0);
    yard.set(foe, |it| it.speed = Some(0.0));
    yard.run_until(|yard| !yard.me().prompts().is_empty());
    yard.choose("back");
    yard.run_until(|yard| !yard.rolled().is_empty());
    yard.run(ms(500));
    assert!(yard.rolled()[0].clash && yard.lost(foe) > 0.0);
    assert_eq!((yard.lost(yard.player), yard.lost(behind)), (0.0, 0.0));
    for (defence, attack) in [("counter_beam", "ray"), ("counter", "ray"), ("counter_beam", "poke")]
    {
        let clash = defender("").roll(defence, attack, None).clash;
        assert_eq!(clash, (defence, attack) == ("counter_beam", "ray"));
    }
}

#[test]
fn a_prompt_closes_with_no_roll_when_the_attack_misses_or_is_interrupted() {
    let spoilers: [fn(&mut Yard, FighterId); 2] =
        [|yard, _| yard.put(yard.player, -20.0, 0.0), |yard, foe| _ = yard.hit(foe, 500.0, None)];
    for spoil in spoilers {
        let mut yard = defender("");
        let foe = yard.attacker("poke", 1.5, 0.0);
        yard.choose("back");
        spoil(&mut yard, foe);
        yard.run(ms(1500));
        assert_eq!((closed(&yard).len(), yard.rolled().len()), (1, 0));
        assert_eq!(
            (yard.me().amount(Pool::Mana), yard.me().streak(DefenceKind::Counter)),
            (100.0, 0)
        );
    }
}

#[test]
fn its_own_attack_is_no_threat_to_it() {
    let mut yard = defender("");
    yard.order("spin", None);
    yard.run(ms(100));
    assert_eq!((yard.actions_started().len(), yard.me().prompts().len()), (1, 0));
}

/// A defender for whom the clock has just stopped, and its attacker.
fn waiting() -> (Yard, FighterId) {
    let mut yard = defender("");
    yard.rolls(yard.player, |it| it.stops_clock = true);
    let foe = yard.attacker("poke", 1.5, 0.0);
    assert!(yard.battle.is_waiting());
    (yard, foe)
}

#[test]
fn with_the_clock_stopped_no_time_passes_until_the_choice_is_made() {
    let (mut yard, _) = waiting();
    let stopped_at = yard.battle.now();
    assert_eq!(yard.battle.step(ms(60_000), &mut OpenField).count(), 0);
    yard.fill(Pool::Mana, 0.0);
    assert!(!yard.choose("back"));
    assert_eq!((yard.battle.is_waiting(), yard.battle.now()), (true, stopped_at));
    yard.choose("half");
    yard.run(ms(1100));
    assert_eq!(yard.lost(yard.player), 50.0);
}

#[test]
fn the_clock_never_waits_for_a_choice_that_is_gone() {
    let endings: [fn(&mut Yard, FighterId); 6] = [
        |yard, foe| _ = yard.hit(foe, 1e6, None),
        |yard, foe| _ = yard.hit(foe, 500.0, None),
        |yard, foe| _ = yard.battle.remove_fighter(foe),
        |yard, _| _ = yard.hit(yard.player, 1e8, None),
        |yard, _| _ = yard.battle.remove_fighter(yard.player),
        |yard, _| yard.battle.set_rolls(yard.player, None).unwrap(),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let (mut yard, foe) = waiting();
        end(&mut yard, foe);
        assert!(!yard.battle.is_waiting(), "ending {index}");
        yard.run(MS);
        assert_eq!(closed(&yard).len(), 1, "ending {index}");
    }
    let (mut yard, _) = waiting();
    yard.rolls(yard.player, |it| (it.stops_clock, it.defences) = (true, vec!["back".into()]));
    yard.fill(Pool::Mana, 0.0);
    assert!(!yard.battle.is_waiting());
}

#[test]
fn a_fight_goes_the_same_whether_or_not_the_clock_stops() {
    let [running, stopping] = [false, true].map(|stops_clock| {
        let mut yard = defender("ranger").at_rate(60);
        yard.rolls(yard.player, |it| it.stops_clock = stops_clock);
        yard.enemy("shade", 4.0, 0.0);
        for defence in ["dodge", "brace", "counter"].repeat(2) {
            yard.run_until(|yard| !yard.me().prompts().is_empty());
            yard.choose(defence);
            yard.run_until(|yard| yard.me().prompts().is_empty());
        }
        (yard.rolled(), yard.lost(yard.player), yard.battle.now())
    });
    assert_eq!((running.0.len(), &running), (6, &stopping));
}

#[test]
fn in_the_action_game_a_sword_fighter_rolls_what_it_does_not_parry_and_still_makes_combos() {
    let mut yard = Yard::with_anvil();
    yard.rolls(yard.player, |it| it.fallback = Fallback::Always("brace".into()));
    let bandit = yard.puppet("bandit", 1.5, 0.0);
    for parries in [false, true] {
        yard.battle.order_attack(bandit, "bandit_slash").unwrap();
        yard.run_until(|yard| yard.me().prompts().first().is_some_and(|it| it.left < ms(50)));
        _ = parries && yard.tap(Key::Guard);
        yard.run(ms(2000));
    }
    assert_eq!((yard.rolled().len(), yard.answers(yard.player)[1]), (1, Answer::Parried));
    assert_same(
        yard.lost(yard.player),
        yard.hits(yard.player)[0].breakdown.base * yard.rolled()[0].share,
    );
    yard.play(keys("L L H"));
    assert_eq!(yard.made(), ["rising_strike"]);
}

#[test]
fn an_enemy_can_roll_too_and_its_brain_does_not_take_that_for_an_attack() {
    let mut yard = Yard::new();
    let bandit = yard.puppet("bandit", 1.5, 0.0);
    yard.rolls(bandit, |it| it.fallback = Fallback::Always("brace".into()));
    yard.tap(Key::Light);
    yard.run(ms(1000));
    assert_eq!(heard!(yard, bandit, EventKind::Rolls(RollsEvent::Rolled(_)) => ()).len(), 1);
    assert!(yard.moves(bandit).is_empty());
}
