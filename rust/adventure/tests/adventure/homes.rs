use std::sync::Arc;

use riposte_adventure::Purchase::*;
use riposte_core::Refusal::*;

use super::*;
use crate::land::{Land, circle};

const HOMES: &str = r#"(
    regions: [(id: "vale", holds_for: 30), (id: "hills")],
    homes: [
        (id: "room", region: "vale", rent: 10, rent_time: 20),
        (id: "house", region: "vale", price: 100, rent: 15, rent_time: 20),
        (id: "tower", region: "hills", price: 0),
    ],
)"#;

/// The start is at -10 along X, the room's shrine at -20 and the house's at -30.
struct Town {
    land: Land,
    rules: Arc<Rules>,
    housing: Housing,
    heard: Vec<HousingEvent>,
    group: PlaceId,
    room: PlaceId,
    house: PlaceId,
}

impl Town {
    fn new() -> Self {
        let (mut land, rules, mut housing) = (Land::new(), rules(HOMES), Housing::default());
        let group = land.group(None);
        housing.set_owner(&mut land.battle, group, &rules);
        land.shrine(-10.0, |it| it.is_start = true);
        let room = land.shrine(-20.0, |it| it.lock = Some("room".into()));
        let house = land.shrine(-30.0, |it| it.lock = Some("house".into()));
        Self { land, rules, housing, heard: Vec::new(), group, room, house }
    }

    fn pass(&mut self, millis: i64) {
        for _ in 0..millis / 10 {
            let before = self.land.log.len();
            self.land.pass(10);
            let events: Vec<_> = self.land.log[before..].iter().map(|it| it.1.clone()).collect();
            self.housing.update(&mut self.land.battle, ms(10), &events);
            self.listen();
        }
    }

    fn listen(&mut self) {
        self.heard.extend(self.housing.take_events());
        self.land.pass(0);
    }

    /// Where along X the player comes back.
    fn die_and_return(&mut self) -> f32 {
        self.land.kill(self.land.player);
        self.pass(2100);
        assert!(self.land.me().is_alive());
        self.land.x(self.land.player)
    }

    /// The player enters the swarm that stands here.
    fn enter(&mut self, x: f32) {
        let me = self.land.player;
        self.land.put(me, x - 4.0, 0.0);
        self.pass(10);
    }

    fn destroy(&mut self, swarm: PlaceId) {
        for _ in 0..600 {
            if self.land.at(swarm).state() == EncounterState::Cleared {
                return;
            }
            for enemy in self.land.enemies(swarm) {
                self.land.kill(enemy);
            }
            self.pass(100);
        }
        panic!("it stands after a minute");
    }

    fn acquire(&mut self, home: &str, purchase: Purchase, funds: u32) -> Option<u32> {
        let home = self.rules.home(home).unwrap();
        self.housing.acquire(&mut self.land.battle, self.group, home, purchase, funds).unwrap()
    }

    fn choose(&mut self, shrine: PlaceId) -> bool {
        self.housing.choose_shrine(&mut self.land.battle, self.group, Some(shrine)).unwrap()
    }

    /// The battle's, then the housing's.
    fn refusals(&mut self) -> Vec<Refusal> {
        self.listen();
        let mut all = heard!(self.land, FighterId::default(), EventKind::Place(_, PlaceEvent::Respawn(RespawnEvent::Refused(_, why))) => why);
        for event in &self.heard {
            if let HousingEvent::Refused(_, _, why) = event {
                all.push(why.clone());
            }
        }
        all
    }

    fn besiege(&mut self, x: f32) -> PlaceId {
        let swarm = self.land.swarm_at(circle(x, 0.0, 0.0), "still", |_| {});
        self.housing.set_swarm_region(swarm, self.rules.region("vale").ok());
        swarm
    }

    fn vale(&self) -> (bool, f64) {
        let it = self.housing.region(&self.land.battle, self.rules.region("vale").unwrap());
        (it.fallen, it.time_left.seconds())
    }

    /// What a save has of its places, after a trip through the text.
    fn saved(&self) -> PlacesSave {
        let (mut save, mut book) = (PlacesSave::default(), Book::default());
        self.housing.store(&self.land.battle, &mut save);
        book.set_section(Some(&save));
        book.load_checked_save("save", book.save_text().as_bytes(), SAVE_SECTIONS).unwrap();
        book.section().unwrap()
    }
}

#[test]
fn only_a_shrine_in_a_home_that_is_held_can_be_chosen() {
    let mut town = Town::new();
    assert!(!town.choose(town.house));
    assert_eq!(town.acquire("house", Buy, 100), Some(100));
    assert_eq!(town.die_and_return(), -10.0, "owning is not choosing");
    assert!(town.choose(town.house));
    town.pass(25_000);
    assert_eq!(town.die_and_return(), -30.0);
    town.land.battle.choose_shrine(town.group, None).unwrap();
    assert_eq!((town.die_and_return(), town.refusals()), (-10.0, vec![NotYours]));
}

#[test]
fn a_refused_purchase_takes_and_gives_nothing() {
    let mut town = Town::new();
    assert_eq!(town.acquire("house", Buy, 99), None);
    assert_eq!(town.acquire("room", Buy, 999), None);
    assert_eq!(town.saved(), PlacesSave::default());
    assert_eq!(town.acquire("tower", Buy, 0), Some(0));
    assert_eq!(town.acquire("tower", Buy, 0), None);
    assert_eq!(town.refusals(), [CannotAfford, NotOffered, AlreadyOwned]);
    let castle = town.land.shrine(0.0, |it| it.lock = Some("castle".into()));
    let chosen = town.housing.choose_shrine(&mut town.land.battle, town.group, Some(castle));
    assert!(chosen.unwrap_err().to_string().contains("unknown home"));
}

#[test]
fn rent_that_ends_during_a_fight_sends_the_fallen_to_the_start() {
    // The second dies with rent still paid, and it runs out before the return.
    for (fight, expected) in [(17_000, -20.0), (19_000, -10.0), (21_000, -10.0)] {
        let mut town = Town::new();
        let swarm = town.land.swarm("still");
        town.acquire("room", Rent, 10);
        assert!(town.choose(town.room));
        town.enter(20.0);
        town.pass(fight);
        assert_eq!(town.land.at(swarm).state(), EncounterState::Sealed);
        assert_eq!(town.die_and_return(), expected);
        town.pass(2000);
        let lost = PlaceEvent::Respawn(RespawnEvent::ShrineChanged(
            Some("-20".into()),
            None,
            ShrineChange::Lost("rent_ended".into()),
        ));
        assert_near(town.land.times(town.group, lost)[0].0, 20.0, 1e-6);
    }
}

#[test]
fn terms_add_up_and_buying_ends_the_rent() {
    let mut town = Town::new();
    assert_eq!([(); 2].map(|()| town.acquire("house", Rent, 15)), [Some(15); 2]);
    town.choose(town.house);
    town.pass(30_000);
    assert_eq!(town.housing.rent_left(town.group, "house"), ms(10_000));
    town.acquire("house", Buy, 100);
    town.pass(15_000);
    assert!(!town.heard.contains(&HousingEvent::RentEnded(town.group, "house".into())));
    assert_eq!(town.die_and_return(), -30.0);
}

#[test]
fn a_region_falls_to_roaming_swarms_and_is_won_back_with_the_last() {
    let mut town = Town::new();
    let (near, far) = (town.besiege(20.0), town.besiege(60.0));
    town.acquire("house", Buy, 100);
    town.choose(town.house);
    town.pass(29_000);
    assert_eq!(town.vale(), (false, 1.0), "two swarms are no faster than one");
    town.pass(1000);
    assert_eq!((town.vale(), town.die_and_return()), ((true, 0.0), -10.0));
    assert!(!town.choose(town.house) && town.acquire("room", Rent, 10).is_none());
    assert_eq!(town.refusals(), [RegionFallen, RegionFallen]);

    town.enter(20.0);
    town.destroy(near);
    assert!(town.vale().0);
    town.enter(62.0);
    town.destroy(far);
    assert_eq!(town.vale(), (false, 30.0));
    assert!(town.choose(town.house));
    town.heard.retain(|it| matches!(it, HousingEvent::RegionChanged(..)));
    assert_eq!(town.heard, [true, false].map(|it| HousingEvent::RegionChanged("vale".into(), it)));
}

#[test]
fn a_fight_stops_the_clock_and_a_call_fells_only_its_own_region() {
    let mut town = Town::new();
    town.besiege(20.0);
    town.acquire("house", Buy, 100);
    town.choose(town.house);
    town.enter(20.0);
    town.pass(10_000);
    assert_eq!(town.vale(), (false, 30.0));
    for (region, chosen) in [("hills", true), ("vale", false)] {
        town.housing.set_region_fallen(
            &mut town.land.battle,
            town.rules.region(region).unwrap(),
            true,
        );
        assert_eq!(town.land.battle.is_shrine_chosen(town.house), chosen);
    }
}

#[test]
fn homes_rent_the_choice_and_the_siege_are_kept_in_the_save() {
    let (mut town, mut later) = (Town::new(), Town::new());
    town.besiege(20.0);
    town.acquire("tower", Buy, 0);
    town.acquire("room", Rent, 10);
    town.choose(town.room);
    town.pass(15_000);
    later.besiege(20.0);
    later.housing.restore_new(&mut later.land.battle, &town.saved());
    assert_eq!((later.vale(), later.saved()), ((false, 15.0), town.saved()));
    assert_eq!(later.die_and_return(), -20.0);
    later.pass(3000);
    assert_eq!(later.die_and_return(), -10.0);

    later.housing.restore(&mut later.land.battle, &PlacesSave::default());
    assert!(!later.housing.owns(later.group, "tower"));
    assert_eq!(later.vale(), (false, 30.0));
}

#[test]
fn a_damaged_section_fails_the_load() {
    let (mut town, mut book) = (Town::new(), Book::default());
    town.acquire("room", Rent, 10);
    book.set_section(Some(&town.saved()));
    let damaged = book.save_text().replace("20000", "-20000");
    assert!(matches!(
        book.load_checked_save("save", damaged.as_bytes(), SAVE_SECTIONS),
        Err(SaveError::Damaged(_))
    ));
}

#[test]
fn faulty_homes_are_refused_with_their_place() {
    for (fields, cause) in [
        ("price: 1, region: \"lowland\"", "did you mean \"lowlands\""),
        ("rent: 1, rent_time: 0", "rent_time must be from 1"),
        ("price: 1, currency: \"coins\"", "did you mean \"coin\""),
        ("price: -1", "out of bounds"),
    ] {
        let error =
            load("test.ron", format!("(homes: [(id: \"a\",\n{fields})])").as_bytes()).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn homes_rewind_in_a_snapshot_and_a_replay_needs_only_the_battle() {
    let mut town = Town::new();
    town.besiege(20.0);
    town.pass(10);
    let from = town.land.log.len();
    town.land.battle.start_recording();
    town.acquire("room", Rent, 10);
    town.choose(town.room);
    town.pass(5000);
    let snapshot = town.land.battle.snapshot_with(&town.housing);
    let play = |town: &mut Town| {
        let first = town.die_and_return();
        town.pass(24_000);
        (first, town.die_and_return(), town.vale(), town.saved())
    };
    let straight = play(&mut town);
    assert_eq!((straight.0, straight.1, straight.2), (-20.0, -10.0, (true, 0.0)));

    let replay = town.land.battle.stop_recording().unwrap();
    let mut playback = Playback::open(&replay, town.land.battle.known_rules()).unwrap();
    let live: Vec<_> = town.land.log[from..].iter().map(|it| it.1.clone()).collect();
    assert_eq!(Vec::from_iter(playback.step(playback.length()).unwrap()), live);

    town.land.battle.restore(&snapshot).unwrap();
    town.housing = Battle::extra_of(&snapshot).unwrap();
    assert_eq!(town.housing.rent_left(town.group, "room"), ms(15_000));
    assert_eq!(play(&mut town), straight);
}

#[test]
fn the_places_of_a_released_save_are_written_back_as_they_were() {
    let mut book = Book::default();
    let text = include_bytes!("../../../../tests/releases/0.1.0/level_save.ron");
    book.load_checked_save("level_save.ron", text, SAVE_SECTIONS).unwrap();
    let released: PlacesSave = book.section().unwrap();
    let (mut battle, mut housing, mut site) = (Battle::new(0), Housing::default(), Site::default());
    let group = battle.new_place();
    site.save_id = "household".into();
    battle.set_respawn_group(group, site, RespawnSetup::default()).unwrap();
    housing.set_owner(&mut battle, group, &Rules::built_in());
    housing.restore(&mut battle, &released);
    assert!(battle.respawn_group(group).unwrap().chosen().is_some());

    let mut written = PlacesSave::default();
    housing.store(&battle, &mut written);
    let after_done =
        |save: &PlacesSave| format!("{save:?}").split_once("regions").unwrap().1.to_owned();
    assert_eq!(after_done(&written), after_done(&released));
}
