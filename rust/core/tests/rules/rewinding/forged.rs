//! Snapshots and replays that were changed on purpose, and given a new checksum. Each is refused, or
//! gives a battle that can be run and read. `RIPOSTE_FORGERIES` multiplies how many are tried.

use std::panic::{AssertUnwindSafe, catch_unwind};

use riposte_core::*;

use super::melee::Melee;
use super::places::{furnish, run};
use crate::yard::Wall;

/// Values that sit at the edges, as postcard writes integers and floats.
const EDGES: [&[u8]; 12] = [
    &[0],
    &[1],
    &[0x7f],
    &[0xff],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
    &[0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f],
    &[0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01],
    &[0xc3],
    &[0x5a],
];

/// Changes up to three numbers.
pub fn change(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut below = |count: usize| (dice.share() * count as f64) as usize;
    let mut bytes = bytes.to_vec();
    for _ in 0..=below(3) {
        let place = below(bytes.len());
        let number = bytes[place..].iter().position(|&it| it < 0x80).map_or(1, |it| it + 1);
        match below(4) {
            0 => bytes[place] = below(256) as u8,
            1 => bytes[place] = bytes[place].wrapping_add([1, 2, 255][below(3)]),
            2 => bytes[place] = EDGES[below(EDGES.len())][0],
            _ => _ = bytes.splice(place..place + number, EDGES[below(EDGES.len())].iter().copied()),
        }
    }
    bytes
}

/// Runs a trial for each seed, and names those that panic.
pub fn try_seeds(count: usize, mut trial: impl FnMut(usize)) -> usize {
    let count = std::env::var("RIPOSTE_FORGERIES").map_or(1, |it| it.parse().unwrap()) * count;
    let panics = |&seed: &usize| catch_unwind(AssertUnwindSafe(|| trial(seed))).is_err();
    assert_eq!(Vec::from_iter((0..count).filter(panics)), [0; 0]);
    count
}

fn forge(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = [&bytes[..6], &change(&bytes[6..bytes.len() - 8], dice)].concat();
    bytes.extend(xxhash_rust::xxh64::xxh64(&bytes, 0).to_le_bytes());
    bytes
}

/// Asks what a game would, and does what a player would.
pub fn use_up(battle: &mut Battle) {
    for step in 0..12 {
        let ids = look_and_press(battle, step);
        _ = ids
            .get(step)
            .map(|&id| (battle.take_hit(id, 30.0, ids.first().copied()), battle.interact(id)));
        _ = battle.resume(HitChange::default(), &mut OpenField).map(Iterator::count);
        battle.step(Micros::from_millis(100), &mut Wall(Some(2.0)));
    }
    _ = battle.add_fighter(Setup::default()).map(|id| battle.remove_fighter(id));
}

pub fn look_and_press(battle: &mut Battle, step: usize) -> Vec<FighterId> {
    let ids: Vec<_> = battle.all_fighters().map(|it| it.id()).collect();
    for &id in &ids {
        let it = battle.fighter(id).unwrap();
        _ = (
            it.pose(),
            it.coming_poses(Micros(16_667)),
            it.threat(),
            it.timeline(),
            it.beat(),
            it.foes(9.0),
        );
        _ = (
            it.effects().count(),
            it.prompts(),
            it.odds_at(None),
            it.actions(),
            it.forms(),
            it.elemental_armor(),
        );
        _ = it
            .book()
            .zip(it.string())
            .map(|(book, string)| (book.save_text(), string.keys().to_string()));
        it.rules()
            .stat_ids()
            .iter()
            .take(if step == 0 { 99 } else { 0 })
            .for_each(|stat| _ = it.stat(stat));
        if it.book().is_some() {
            _ = (
                battle.press(id, Key::BUILT_IN[step % 5]),
                battle.release(id, Key::BUILT_IN[(step + 4) % 5]),
            );
        }
    }
    _ = battle.projectiles().count();
    ids
}

/// Snapshots from all through a fight, some in the middle of a step, and its replay.
fn originals() -> (Vec<Vec<u8>>, Vec<u8>) {
    let (melee, mut battle) = Melee::start(4);
    furnish(&mut battle);
    let mut settings = battle.settings();
    settings.runs_scripts = true;
    battle.set_settings(settings).unwrap();
    let player = battle.fighters().next().unwrap().id();
    battle.set_lag(player, Micros::from_millis(200)).unwrap();
    let mut snapshots = Vec::new();
    for step in 0..2400 {
        if step == 2340 {
            battle.start_recording();
        }
        run(&melee, step, &mut battle);
        snapshots.extend((step % 40 == 0).then(|| battle.snapshot()));
        while battle.request().is_some() {
            snapshots.push(battle.snapshot());
            battle.resume(HitChange::default(), &mut OpenField).unwrap();
        }
    }
    (snapshots, battle.stop_recording().unwrap())
}

#[test]
fn a_forged_snapshot_or_replay_is_refused_or_runs() {
    let ((snapshots, replay), mut taken) = (originals(), 0);
    assert!(snapshots.iter().all(|it| Battle::new(0).restore(it).is_ok()));
    let count = try_seeds(2000, |seed| {
        let (dice, mut battle) = (&mut Dice::new(seed as u64), Battle::new(0));
        if seed % 10 == 0 {
            let opened = Playback::open(&forge(&replay, dice), &[]);
            _ = opened.map(|mut it| it.step(Micros(2_000_000)).is_ok());
        } else if battle.restore(&forge(&snapshots[seed % snapshots.len()], dice)).is_ok() {
            taken += 1;
            use_up(&mut battle);
        }
    });
    assert!(taken > count / 10, "many must get past the decoder: {taken}");
}
