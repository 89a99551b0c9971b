//! The long random fight, among places of every kind.

use riposte_core::*;

use super::melee::Melee;

pub fn furnish(battle: &mut Battle) {
    let (rules, at) = (Rules::built_in(), |x, radius| Site::circle(Vec3::X * x, radius));
    let [swarm, hazard, plate, home] = [(); 4].map(|()| battle.new_place());
    let (mut roaming, mut spikes) = (SwarmSetup::default(), HazardSetup::default());
    let (mut pressed, mut group) = (PropSetup::default(), RespawnSetup::default());
    (roaming.swarm, roaming.roam_range) = ("wisp_swarm".into(), 3.0);
    spikes.hazard = "spikes".into();
    (pressed.mode, pressed.latches) = (PropMode::Pressed, false);
    group.delay = Micros::from_millis(500);
    battle.set_swarm(swarm, at(-5.0, 0.0), &rules, roaming).unwrap();
    battle.set_hazard(hazard, at(-2.0, 5.0), &rules, spikes).unwrap();
    battle.set_prop(plate, at(0.0, 1.0), pressed).unwrap();
    battle.set_respawn_group(home, Site::default(), group).unwrap();
    battle.unlock_shrines(home, ["gate".into()].into()).unwrap();
}

/// One step, after which the wraiths that it asked for are supplied.
pub fn run(melee: &Melee, step: u64, battle: &mut Battle) -> Vec<Event> {
    let mut events = melee.run(step, battle);
    for event in &events {
        if let EventKind::Place(
            place,
            PlaceEvent::Encounter(EncounterEvent::EnemyWanted(ticket, wanted)),
        ) = &event.what
        {
            let Wanted::Wraith(kind, at) = wanted else { panic!("{wanted:?}") };
            let id = battle.add_fighter(Setup::default()).unwrap();
            battle.place(id, *at).unwrap();
            battle.set_brain(id, &Rules::built_in(), BrainSetup::new(kind)).unwrap();
            battle.supply_enemy(*place, *ticket, id).unwrap();
        }
    }
    events.extend(battle.take_events());
    events
}

#[test]
fn places_go_the_same_way_when_rewound_at_every_step_and_when_replayed() {
    let (melee, mut straight) = Melee::start(1);
    straight.start_recording();
    furnish(&mut straight);
    let mut all: Vec<_> = straight.take_events().collect();
    let mut rewound = Battle::new(0);
    for step in 0..1500 {
        if step == 1200 {
            let first = straight.fighters().next().unwrap().id();
            straight.set_pool(first, Pool::Health, 0.0).unwrap();
            all.extend(straight.take_events());
        }
        rewound.restore(&straight.snapshot()).unwrap();
        let events = run(&melee, step, &mut straight);
        assert_eq!(run(&melee, step, &mut rewound), events, "step {step}");
        all.extend(events);
    }
    let told = format!("{all:?}");
    for kind in ["Sealed", "EnemyEntered", "Harmed", "Switched", "Respawned"] {
        assert!(told.contains(kind), "{kind}");
    }
    let mut playback = Playback::open(&straight.stop_recording().unwrap(), &[]).unwrap();
    assert!(Vec::from_iter(playback.step(playback.length()).unwrap()) == all);
}
