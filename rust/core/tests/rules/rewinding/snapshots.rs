use std::collections::{BTreeSet, VecDeque};

use riposte_core::*;
use xxhash_rust::xxh64::xxh64;

use super::melee::Melee;
use crate::yard::*;

fn after(steps: u64, seed: u64) -> (Melee, Battle) {
    let (melee, mut battle) = Melee::start(seed);
    (0..steps).for_each(|step| drop(melee.run(step, &mut battle)));
    (melee, battle)
}

/// The name of the event inside its layer's.
fn kind_of(event: &Event) -> String {
    format!("{:?}", event.what).split(['(', ')']).nth(1).unwrap().to_owned()
}

/// The straight run is never restored, so anything that a snapshot leaves out shows up.
#[test]
fn a_fight_rewound_at_every_step_goes_exactly_as_one_that_never_was() {
    const DEPTH: usize = 3;
    let mut seen = BTreeSet::new();
    // A big crowd takes turns to think, and keeps other state.
    for (seed, crowd, steps) in [(1, 6, 3000), (2, 6, 3000), (3, 2, 3000), (4, 90, 400)] {
        let (mut melee, mut straight) = Melee::start(seed);
        melee.crowd = crowd;
        let (mut rewound, mut past) = (straight.clone(), VecDeque::new());
        for step in 0..steps {
            let before = straight.snapshot();
            past.push_back((step, before, melee.run(step, &mut straight)));
            if past.len() > DEPTH {
                past.pop_front();
            }
            rewound.restore(&past[0].1).unwrap();
            for (again, before, events) in &past {
                assert!(rewound.snapshot() == *before, "seed {seed}, before step {again}");
                assert_eq!(melee.run(*again, &mut rewound), *events, "seed {seed}, step {again}");
            }
            seen.extend(past[0].2.iter().map(kind_of));
        }
    }
    let wanted = [
        "FinisherLanded",
        "ProjectileEnded",
        "EffectTicked",
        "TelegraphStarted",
        "Died",
        "Rolled",
        "ActionStarted",
        "ArmorWorn",
        "BookChanged",
        "HitWall",
        "Jumped",
    ];
    assert_eq!(wanted.into_iter().find(|kind| !seen.contains(*kind)), None, "{seen:?}");
}

/// If a change to the rules, the data or the events is meant to change this fight, pin the new
/// number. Unless only the data changed, raise the replay format too, so that older replays are
/// refused for that and not as damaged. If only the platform, the compiler or the profile has
/// changed, determinism is broken.
#[test]
fn every_build_fights_the_same_fight() {
    let (melee, mut battle) = Melee::start(7);
    let mut hash = 0;
    for step in 0..4000 {
        let events = melee.run(step, &mut battle);
        let pools = [Pool::Health, Pool::Stamina, Pool::Mana, Pool::SpecialPoints, Pool::Poise];
        let state = |it: FighterView| {
            (it.position(), it.facing(), it.height(), pools.map(|pool| it.amount(pool)))
        };
        let fighters: Vec<_> = battle.fighters().map(state).collect();
        hash = xxh64(&postcard::to_allocvec(&(events, fighters)).unwrap(), hash);
    }
    assert_eq!(hash, 0xfffbf6cea55c4434, "{hash:#x}");
}

#[test]
fn a_new_battle_goes_on_from_a_snapshot() {
    let (melee, mut first) = after(700, 4);
    let mut second = Battle::new(99);
    second.restore(&first.snapshot()).unwrap();
    for step in 700..1400 {
        assert_eq!(melee.run(step, &mut first), melee.run(step, &mut second));
    }
    assert_eq!((first.now(), first.snapshot()), (second.now(), second.snapshot()));
}

#[test]
fn a_snapshot_cut_or_changed_anywhere_is_refused_and_changes_nothing() {
    let (snapshot, (_, mut battle)) = (after(300, 5).1.snapshot(), after(100, 6));
    let before = battle.snapshot();
    let mut refuse = |bytes: &[u8]| battle.restore(bytes).unwrap_err();
    for place in 0..snapshot.len() {
        let mut changed = snapshot.clone();
        changed[place] ^= 1 << (place % 8);
        let fault = match place {
            0..4 => ReplayError::Foreign("snapshot"),
            _ => ReplayError::Damaged("snapshot"),
        };
        assert_eq!([refuse(&snapshot[..place]), refuse(&changed)], [fault.clone(), fault]);
    }
    assert_eq!(refuse(&[&snapshot[..], &[0]].concat()), ReplayError::Damaged("snapshot"));
    assert_eq!(refuse(Book::default().save_text().as_bytes()), ReplayError::Foreign("snapshot"));
    assert_eq!(battle.snapshot(), before);
}

#[test]
fn a_snapshot_of_another_format_says_which() {
    let mut battle = Battle::new(1);
    let mut bytes = battle.snapshot();
    bytes.truncate(bytes.len() - 8);
    bytes[4] = 200;
    bytes.extend(xxh64(&bytes, 0).to_le_bytes());
    let fault = battle.restore(&bytes).unwrap_err().to_string();
    assert!(fault.starts_with("the snapshot has format 200, and this Riposte reads format "));
}

#[test]
fn a_snapshot_needs_the_data_that_it_was_made_with() {
    let text = |health| format!("(enemies: [(id: \"ogre\", health: {health})])");
    let mut yard = Yard::new();
    let ogre = yard.enemy_with(&rules(&text(900)), BrainSetup::new("ogre"), 3.0, 0.0);
    let (snapshot, mut other) = (yard.battle.snapshot(), Battle::new(1));
    other.learn(&rules(&text(901)));
    assert_eq!(other.restore(&snapshot), Err(ReplayError::OtherData("snapshot")));
    assert_eq!(other.fighters().count(), 0);
    other.learn(&rules(&text(900)));
    other.restore(&snapshot).unwrap();
    assert_eq!(other.fighter(ogre).unwrap().amount(Pool::Health), 900.0);
}

#[test]
fn data_is_the_same_data_with_windows_line_ends() {
    let mut yard = Yard::new();
    yard.enemy_with(&rules("(enemies: [\n(id: \"ogre\")])"), BrainSetup::new("ogre"), 3.0, 0.0);
    let mut other = Battle::new(1);
    other.learn(&rules("(enemies: [\r\n(id: \"ogre\")])"));
    assert_eq!(other.restore(&yard.battle.snapshot()), Ok(()));
}
