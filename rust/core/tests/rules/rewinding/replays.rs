use std::path::Path;

use riposte_core::*;

use super::melee::Melee;
use crate::yard::*;

fn play_all(playback: &mut Playback, step: Micros) -> Result<Vec<Event>, ReplayError> {
    let mut events = Vec::new();
    while !playback.is_over() {
        events.extend(playback.step(step)?);
    }
    Ok(events)
}

#[test]
fn a_recording_begun_in_mid_fight_replays_to_the_same_events_at_any_rate() {
    for (seed, rate) in (1..).zip(RATES) {
        let (melee, mut battle) = Melee::start(seed);
        (0..400).for_each(|step| drop(melee.run(step, &mut battle)));
        let began = battle.now();
        battle.start_recording();
        let events: Vec<_> = (400..2900).flat_map(|step| melee.run(step, &mut battle)).collect();
        let file = battle.stop_recording().unwrap();

        let mut playback = Playback::open(&file, &[]).unwrap();
        assert_eq!(playback.length(), battle.now() - began);
        assert!(play_all(&mut playback, Micros(1_000_000 / rate)).unwrap() == events);
        assert_eq!(playback.battle().snapshot(), battle.snapshot());
        assert!(playback.length() > ms(55_000) && file.len() < 64_000, "{} bytes", file.len());
    }
}

#[test]
fn a_replay_keeps_pace_with_the_time_that_it_is_given() {
    let mut yard = Yard::new().at_rate(50);
    yard.battle.start_recording();
    yard.run(ms(1000));
    let mut playback = Playback::open(&yard.battle.stop_recording().unwrap(), &[]).unwrap();
    (0..50).for_each(|_| drop(playback.step(ms(8)).unwrap()));
    assert_eq!((playback.played(), playback.is_over()), (ms(400), false));
    assert_eq!(playback.battle().now(), ms(400));
}

#[test]
fn a_rollback_during_a_recording_is_replayed_too() {
    let (melee, mut battle) = Melee::start(8);
    battle.start_recording();
    let mut events: Vec<_> = (0..200).flat_map(|step| melee.run(step, &mut battle)).collect();
    let snapshot = battle.snapshot();
    events.extend((200..260).flat_map(|step| melee.run(step, &mut battle)));
    battle.restore(&snapshot).unwrap();
    events.extend((1000..1200).flat_map(|step| melee.run(step, &mut battle)));
    let mut playback = Playback::open(&battle.stop_recording().unwrap(), &[]).unwrap();
    assert!(play_all(&mut playback, ms(100)).unwrap() == events);
}

#[test]
fn events_from_before_a_recording_are_no_part_of_it() {
    let mut yard = Yard::new();
    yard.battle.take_hit(yard.player, 5.0, None).unwrap();
    yard.battle.start_recording();
    yard.battle.heal(yard.player, 2.0).unwrap();
    let mut playback = Playback::open(&yard.battle.stop_recording().unwrap(), &[]).unwrap();
    let events = play_all(&mut playback, ms(10)).unwrap();
    assert_eq!(
        events.into_iter().map(|it| it.what).collect::<Vec<_>>(),
        [EventKind::Fight(FightEvent::Healed(2.0))]
    );
    assert_eq!(yard.battle.stop_recording(), None);
}

#[test]
fn a_replay_made_with_other_data_says_so() {
    let ogres = |health| rules(&format!("(enemies: [(id: \"ogre\", health: {health})])"));
    let mut yard = Yard::new();
    // Data that was reloaded away is not needed.
    yard.battle.learn(&ogres(1));
    yard.battle.start_recording();
    yard.enemy_with(&ogres(900), BrainSetup::new("ogre"), 3.0, 0.0);
    yard.run(ms(200));
    let file = yard.battle.stop_recording().unwrap();
    for data in [vec![], vec![ogres(901)]] {
        let lacks = ReplayError::LacksFiles(vec!["test.ron".into()]);
        assert_eq!(Playback::open(&file, &data).unwrap_err(), lacks);
    }
    assert_eq!(Playback::open(&file, &[ogres(1)]).unwrap_err(), ReplayError::OtherData("replay"));
    let mut playback = Playback::open(&file, &[ogres(900)]).unwrap();
    assert_eq!(play_all(&mut playback, ms(50)).unwrap().len(), yard.log.len());
}

#[test]
fn a_replay_that_goes_another_way_says_when() {
    let mut yard = Yard::new().at_rate(50);
    // Nothing refers to these rules by handle, so only the playing shows that they are missing.
    yard.battle.learn(&rules("(effects: [(id: \"shout\")])"));
    yard.battle.start_recording();
    yard.run(ms(500));
    yard.apply("shout", yard.player, 0.0);
    yard.run(ms(500));
    let mut playback = Playback::open(&yard.battle.stop_recording().unwrap(), &[]).unwrap();
    assert_eq!(play_all(&mut playback, ms(100)), Err(ReplayError::Diverged(ms(500))));
    assert!(playback.is_over());
}

#[test]
fn a_cut_replay_and_a_snapshot_are_refused() {
    let mut battle = Battle::new(1);
    battle.start_recording();
    let file = battle.stop_recording().unwrap();
    let fault = |bytes: &[u8]| Playback::open(bytes, &[]).unwrap_err().to_string();
    assert_eq!(fault(&file[..file.len() - 1]), "the replay is cut short or damaged");
    assert_eq!(fault(&battle.snapshot()), "this is not a Riposte replay");
}

/// A call that is not written down would make replays go another way, and only now and then.
#[test]
fn every_call_that_changes_a_battle_is_recorded() {
    fn sources(folder: &Path) -> Vec<String> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let read = |path: &Path| vec![std::fs::read_to_string(path).unwrap()];
        paths.flat_map(|it| if it.is_dir() { sources(&it) } else { read(&it) }).collect()
    }
    let all = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let blocks = all.iter().flat_map(|text| text.split("\nimpl Battle {").skip(1));
    let blocks = blocks.filter_map(|rest| rest.split("\n}").next());
    let methods = blocks.flat_map(|block| block.split("    pub fn ").skip(1));
    let methods = methods.filter_map(|rest| rest.split("\n    }").next());
    let changing: Vec<_> = methods.filter(|it| it.contains("&mut self")).collect();
    let silent = changing.iter().filter(|it| !it.contains("self.record("));
    let silent: std::collections::BTreeSet<_> =
        silent.filter_map(|it| it.split('(').next()).collect();
    assert!(changing.len() > 40);
    assert_eq!(Vec::from_iter(silent), ["start_recording", "stop_recording", "take_events"]);
}
