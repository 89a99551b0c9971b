use riposte_core::PlaceRefusal::*;
use riposte_core::Tenure::*;
use riposte_core::*;

use super::{Land, assert_refused, circle, named};
use crate::yard::{assert_near, heard, ms};

/// The start is at -10 along X, the room's shrine at -20 and the house's at -30.
struct Town {
    land: Land,
    household: PlaceId,
    room: PlaceId,
    house: PlaceId,
}

impl Land {
    fn household(&mut self, fighter: Option<FighterId>) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), HouseholdSetup::default());
        (setup.fighter, setup.delay) = (fighter, ms(2000));
        self.yard
            .battle
            .set_household(id, named(Site::default(), "us"), &self.rules, setup)
            .unwrap();
        id
    }

    fn shrine(&mut self, x: f32, change: impl FnOnce(&mut ShrineSetup)) -> PlaceId {
        let (id, mut setup) = (self.battle.new_place(), ShrineSetup::default());
        change(&mut setup);
        self.battle.set_shrine(id, named(circle(x, 0.0, 1.0), &x.to_string()), setup).unwrap();
        id
    }

    /// Where along X the player comes back.
    fn die_and_return(&mut self) -> f32 {
        self.kill(self.player);
        self.pass(2100);
        assert!(self.me().is_alive());
        self.x(self.player)
    }
}

impl Town {
    fn new() -> Self {
        let mut land = Land::new();
        let household = land.household(None);
        land.shrine(-10.0, |it| it.is_start = true);
        let room = land.shrine(-20.0, |it| it.home = Some("room".into()));
        let house = land.shrine(-30.0, |it| it.home = Some("house".into()));
        Self { land, household, room, house }
    }

    fn acquire(&mut self, home: &str, tenure: Tenure, funds: u32) -> Option<u32> {
        self.land.battle.acquire_home(self.household, home, tenure, funds).unwrap()
    }

    fn choose(&mut self, shrine: PlaceId) -> bool {
        self.land.battle.choose_shrine(self.household, Some(shrine)).unwrap()
    }

    fn refusals(&mut self) -> Vec<PlaceRefusal> {
        self.land.pass(0);
        heard!(self.land, FighterId::default(), EventKind::Place(_, PlaceEvent::Refused(_, why)) => why)
    }

    fn besiege(&mut self, x: f32) -> PlaceId {
        self.land.swarm_at(circle(x, 0.0, 0.0), "still", |it| it.region = Some("vale".into()))
    }

    fn vale(&self) -> (bool, f64) {
        let it = self.land.battle.region(&self.land.rules, "vale").unwrap();
        (it.fallen, it.time_left.seconds())
    }
}

#[test]
fn the_fallen_burst_and_return_as_new_where_they_began_if_there_is_no_shrine() {
    let mut land = Land::new();
    let (me, bandit) = (land.player, land.dummy(5.0, 5.0));
    land.put(me, 3.0, 0.0);
    let household = land.household(None);
    land.pass(10);
    land.put(me, 9.0, 0.0);
    land.kill(bandit);
    land.kill(me);
    land.pass(1900);
    assert_eq!(land.times(household, PlaceEvent::Burst), [(0.02, me)]);
    assert!(!land.me().is_alive());
    land.pass(200);
    assert_eq!((land.x(me), land.lost(me), land.view(bandit).is_alive()), (3.0, 0.0, false));
}

#[test]
fn only_a_shrine_in_a_home_that_is_held_can_be_chosen() {
    let mut town = Town::new();
    assert!(!town.choose(town.house));
    assert_eq!(town.acquire("house", Owned, 100), Some(100));
    assert_eq!(town.land.die_and_return(), -10.0, "owning is not choosing");
    assert!(town.choose(town.house));
    town.land.pass(25_000);
    assert_eq!(town.land.die_and_return(), -30.0);
    town.land.battle.choose_shrine(town.household, None).unwrap();
    assert_eq!((town.land.die_and_return(), town.refusals()), (-10.0, vec![NotYours]));
}

#[test]
fn a_refused_purchase_takes_and_gives_nothing() {
    let mut town = Town::new();
    assert_eq!(town.acquire("house", Owned, 99), None);
    assert_eq!(town.acquire("room", Owned, 999), None);
    assert_eq!(town.land.saved(), PlacesSave::default());
    assert_eq!(town.acquire("tower", Owned, 0), Some(0));
    assert_eq!(town.acquire("tower", Owned, 0), None);
    assert_eq!(town.refusals(), [CannotAfford, NotOffered, AlreadyOwned]);
    assert!(town.land.battle.acquire_home(town.household, "castle", Owned, 0).is_err());
}

#[test]
fn rent_that_ends_during_a_fight_sends_the_fallen_to_the_start() {
    // The second dies with rent still paid, and it runs out before the return.
    for (fight, expected) in [(17_000, -20.0), (19_000, -10.0), (21_000, -10.0)] {
        let mut town = Town::new();
        let swarm = town.land.swarm("still");
        town.acquire("room", Rented, 10);
        assert!(town.choose(town.room));
        town.land.enter(town.land.player);
        town.land.pass(fight);
        assert_eq!(town.land.at(swarm).state(), EncounterState::Sealed);
        assert_eq!(town.land.die_and_return(), expected);
        town.land.pass(2000);
        let lost = PlaceEvent::ShrineChanged(Some("-20".into()), None, ShrineChange::RentEnded);
        assert_near(town.land.times(town.household, lost)[0].0, 20.0, 1e-6);
    }
}

#[test]
fn terms_add_up_and_buying_ends_the_rent() {
    let mut town = Town::new();
    assert_eq!([(); 2].map(|()| town.acquire("house", Rented, 15)), [Some(15); 2]);
    town.choose(town.house);
    town.land.pass(30_000);
    assert_eq!(town.land.battle.household(town.household).unwrap().rent_left("house"), ms(10_000));
    town.acquire("house", Owned, 100);
    town.land.pass(15_000);
    assert_eq!(town.land.count(town.household, PlaceEvent::RentEnded("house".into())), 0);
    assert_eq!(town.land.die_and_return(), -30.0);
}

#[test]
fn a_region_falls_to_roaming_swarms_and_is_won_back_with_the_last() {
    let mut town = Town::new();
    let (near, far, me) = (town.besiege(20.0), town.besiege(60.0), town.land.player);
    town.acquire("house", Owned, 100);
    town.choose(town.house);
    town.land.pass(29_000);
    assert_eq!(town.vale(), (false, 1.0), "two swarms are no faster than one");
    town.land.pass(1000);
    assert_eq!((town.vale(), town.land.die_and_return()), ((true, 0.0), -10.0));
    assert!(!town.choose(town.house) && town.acquire("room", Rented, 10).is_none());
    assert_eq!(town.refusals(), [RegionFallen; 2]);

    town.land.enter(me);
    town.land.cut_down_to(near, 0);
    assert!(town.vale().0);
    town.land.put(me, 58.0, 0.0);
    town.land.cut_down_to(far, 0);
    assert_eq!(town.vale(), (false, 30.0));
    assert!(town.choose(town.house));
    let changes =
        heard!(town.land, FighterId::default(), EventKind::RegionChanged(_, fallen) => fallen);
    assert_eq!(changes, [true, false]);
}

#[test]
fn a_fight_stops_the_clock_and_a_call_fells_only_its_own_region() {
    let mut town = Town::new();
    town.besiege(20.0);
    town.acquire("house", Owned, 100);
    town.choose(town.house);
    town.land.enter(town.land.player);
    town.land.pass(10_000);
    assert_eq!(town.vale(), (false, 30.0));
    let rules = town.land.rules.clone();
    for (region, chosen) in [("hills", true), ("vale", false)] {
        town.land.battle.set_region_fallen(&rules, region, true).unwrap();
        assert_eq!(town.land.battle.is_shrine_chosen(town.house), chosen);
    }
}

#[test]
fn a_party_shares_a_checkpoint_and_returns_apart_unless_one_lives_alone() {
    let mut land = Land::new();
    let (me, friend, hermit) = (land.player, land.ally(0.0, 3.0), land.ally(7.0, 7.0));
    land.household(None);
    land.household(Some(hermit));
    land.shrine(3.0, |it| it.chosen_by_touch = true);
    land.walk(me, Vec2::X, 2000);
    land.kill(friend);
    land.kill(hermit);
    assert_eq!((land.die_and_return(), land.x(hermit)), (3.0, 7.0));
    assert_near(land.distance(me, friend), 1.2, 0.01);
}

#[test]
fn someone_revived_meanwhile_stays_where_they_are() {
    let mut town = Town::new();
    let me = town.land.player;
    town.land.kill(me);
    town.land.pass(500);
    town.land.battle.revive(me).unwrap();
    town.land.pass(3000);
    assert_eq!(town.land.count(town.household, PlaceEvent::Respawned(Vec3::ZERO)), 1);
    assert_eq!(town.land.x(me), 0.0);
}

#[test]
fn homes_rent_the_choice_and_the_siege_are_kept_in_the_save() {
    let (mut town, mut later) = (Town::new(), Town::new());
    town.besiege(20.0);
    town.acquire("tower", Owned, 0);
    town.acquire("room", Rented, 10);
    town.choose(town.room);
    town.land.pass(15_000);
    later.besiege(20.0);
    later.land.battle.recall_places(&town.land.saved());
    assert_eq!((later.vale(), later.land.saved()), ((false, 15.0), town.land.saved()));
    assert_eq!(later.land.die_and_return(), -20.0);
    later.land.pass(3000);
    assert_eq!(later.land.die_and_return(), -10.0);

    later.land.battle.restore_places(&PlacesSave::default());
    assert!(!later.land.battle.household(later.household).unwrap().owns("tower"));
    assert_eq!(later.vale(), (false, 30.0));
}

#[test]
fn a_damaged_section_fails_the_load() {
    let (mut town, mut book) = (Town::new(), Book::default());
    town.acquire("room", Rented, 10);
    book.set_section(Some(&town.land.saved()));
    let damaged = book.save_text().replace("20000", "-20000");
    assert!(matches!(book.load_save("save", damaged.as_bytes()), Err(SaveError::Damaged(_))));
}

#[test]
fn faulty_homes_are_refused_with_their_place() {
    for (fields, cause) in [
        ("price: 1, region: \"lowland\"", "did you mean \"lowlands\""),
        ("rent: 1, rent_time: 0", "rent_time must be from 1"),
        ("price: 1, currency: \"coins\"", "did you mean \"coin\""),
        ("price: -1", "out of bounds"),
    ] {
        assert_refused(&format!("(homes: [(id: \"a\",\n{fields})])"), 2, cause);
    }
}
