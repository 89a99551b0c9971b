//! A battle with a player at the origin, facing along X, and a log of all that happens.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use riposte_core::*;

pub type Deed = fn(&mut Yard);

pub const MS: Micros = Micros(1000);
pub const RATES: [i64; 3] = [30, 60, 144];

pub fn ms(millis: i64) -> Micros {
    Micros::from_millis(millis)
}

pub fn keys(text: &str) -> Keys {
    Keys::parse_tail(text).unwrap()
}

pub fn rules(text: &str) -> Arc<Rules> {
    Rules::load("test.ron", text.as_bytes()).unwrap()
}

pub fn book_at(style: &str, level: i64) -> Book {
    let mut book = Book::default();
    book.set_style(style).unwrap();
    book.set_specialty(Some(style)).unwrap();
    book.set_level(style, level).unwrap();
    book
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_same(actual: f64, expected: f64) {
    assert_near(actual, expected, 1e-6);
}

/// An endless wall across the X axis.
#[derive(Clone, Copy, Default)]
pub struct Wall(pub Option<f32>);

impl World for Wall {
    fn travel(&mut self, _: FighterId, trip: Trip) -> Arrival {
        let to = trip.unhindered();
        match self.0.map(|x| x - trip.radius).filter(|&x| trip.from.x <= x && to.x > x) {
            Some(x) => Arrival::new(to.with_x(x), Some(Obstacle::Wall(Vec2::NEG_X))),
            None => Arrival::new(to, None),
        }
    }

    fn wall_between(&mut self, _: FighterId, from: Vec3, to: Vec3) -> Option<f32> {
        Some((self.0? - from.x) / (to.x - from.x)).filter(|share| (0.0..=1.0).contains(share))
    }

    /// Only a battle that runs scripts asks.
    fn wants_a_say(&mut self, _: FighterId, _: Option<FighterId>) -> bool {
        true
    }
}

#[derive(Clone)]
pub struct Yard {
    pub battle: Battle,
    pub player: FighterId,
    pub wall: Wall,
    pub step: Micros,
    pub log: Vec<(Micros, Event)>,
}

/// The values in a fighter's happenings that match a pattern, with `time` bound to when.
macro_rules! heard {
    ($yard:expr, $who:expr, $time:pat, $what:pat => $value:expr) => {
        $yard.log.iter().filter(|(_, event)| event.fighter == $who)
            .filter_map(|(at, event)| match (*at, event.what.clone()) {
                ($time, $what) => Some($value),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
    ($yard:expr, $who:expr, $what:pat => $value:expr) => { heard!($yard, $who, _, $what => $value) };
}
pub(crate) use heard;

impl Yard {
    pub fn new() -> Self {
        Self::with(&Book::default())
    }

    pub fn with(book: &Book) -> Self {
        let mut battle = Battle::new(1);
        let player = battle.add_fighter(Setup::default()).unwrap();
        battle.set_book(player, book, true).unwrap();
        Self { battle, player, wall: Wall(None), step: MS, log: Vec::new() }
    }

    /// A player whose data is a file of format 2 with these sections.
    pub fn of(sections: &str) -> Self {
        Self::with(&Book::new(rules(&format!("(format: 2, {sections})"))))
    }

    pub fn at_rate(self, steps_a_second: i64) -> Self {
        Self { step: Micros(1_000_000 / steps_a_second), ..self }
    }

    /// A player that enemies can hit all day.
    pub fn with_anvil() -> Self {
        let mut yard = Self::new();
        yard.set(yard.player, |it| (it.max_health, it.max_poise) = (Some(1e8), Some(1e8)));
        yard
    }

    pub fn set(&mut self, id: FighterId, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.view(id).setup().clone();
        change(&mut setup);
        self.battle.set_setup(id, setup).unwrap();
    }

    pub fn put(&mut self, id: FighterId, x: f32, z: f32) {
        self.battle.place(id, Vec3::new(x, 0.0, z)).unwrap();
    }

    fn add(&mut self, x: f32, z: f32) -> FighterId {
        let id = self.battle.add_fighter(Setup::default()).unwrap();
        self.put(id, x, z);
        self.battle.face(id, -Vec2::new(x, z)).unwrap();
        id
    }

    /// A foe that faces the origin, and neither dies nor staggers.
    pub fn dummy(&mut self, x: f32, z: f32) -> FighterId {
        let id = self.add(x, z);
        self.set(id, |it| (it.team, it.max_health, it.max_poise) = (Some(1), Some(1e6), Some(1e6)));
        id
    }

    pub fn enemy(&mut self, archetype: &str, x: f32, z: f32) -> FighterId {
        self.enemy_with(&Rules::built_in(), BrainSetup::new(archetype), x, z)
    }

    /// An enemy that attacks only on orders.
    pub fn puppet(&mut self, archetype: &str, x: f32, z: f32) -> FighterId {
        let mut setup = BrainSetup::new(archetype);
        setup.attacks_by_itself = false;
        let id = self.enemy_with(&Rules::built_in(), setup, x, z);
        self.set(id, |it| it.speed = Some(0.0));
        id
    }

    pub fn enemy_with(
        &mut self,
        rules: &Arc<Rules>,
        setup: BrainSetup,
        x: f32,
        z: f32,
    ) -> FighterId {
        let id = self.add(x, z);
        self.battle.set_brain(id, rules, setup).unwrap();
        id
    }

    pub fn view(&self, id: FighterId) -> FighterView<'_> {
        self.battle.fighter(id).unwrap()
    }

    pub fn me(&self) -> FighterView<'_> {
        self.view(self.player)
    }

    pub fn stat(&self, id: FighterId, stat: &str) -> f64 {
        self.view(id).stat(stat).unwrap().value
    }

    /// An enemy of the player's data that stands still, and attacks only on orders.
    pub fn own_puppet(&mut self, archetype: &str, x: f32) -> FighterId {
        let mut setup = BrainSetup::new(archetype);
        setup.attacks_by_itself = false;
        let rules = self.me().book().unwrap().rules().clone();
        let id = self.enemy_with(&rules, setup, x, 0.0);
        self.set(id, |it| it.speed = Some(0.0));
        id
    }

    /// Uses a move, waits a second, and gives why it was refused if it was.
    pub fn try_move(&mut self, used: &str) -> Result<(), Refusal> {
        let ready = self.me().can_use(self.me().rules().find_move(used).unwrap());
        assert_eq!(self.battle.use_move(self.player, used).unwrap(), ready.is_ok());
        self.run(ms(1000));
        ready
    }

    pub fn lost(&self, id: FighterId) -> f64 {
        self.view(id).most(Pool::Health) - self.view(id).amount(Pool::Health)
    }

    pub fn distance(&self, a: FighterId, b: FighterId) -> f32 {
        self.view(a).position().distance(self.view(b).position())
    }

    pub fn string(&self) -> String {
        self.me().string().unwrap().keys().to_string()
    }

    pub fn mastery(&self, combo: &str) -> u32 {
        self.me().book().unwrap().mastery(combo).unwrap()
    }

    pub fn fill(&mut self, pool: Pool, amount: f64) {
        self.battle.set_pool(self.player, pool, amount).unwrap();
    }

    pub fn run(&mut self, time: Micros) {
        let (now, end) = (self.battle.now(), self.battle.now() + time);
        self.log.extend(self.battle.take_events().map(|event| (now, event)));
        while self.battle.now() < end {
            let step = self.step.min(end - self.battle.now());
            let after = self.battle.now() + step;
            self.log.extend(self.battle.step(step, &mut self.wall).map(|event| (after, event)));
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let limit = self.battle.now() + ms(60_000);
        while !done(self) {
            assert!(self.battle.now() < limit, "still waiting after a minute");
            self.run(self.step);
        }
    }

    #[track_caller]
    pub fn run_until_state(&mut self, id: FighterId, state: BrainState) {
        self.run_until(|yard| yard.view(id).brain_state() == Some(state));
    }

    pub fn hold(&mut self, key: Key) -> bool {
        let taken = self.battle.press(self.player, key).unwrap();
        self.run(Micros::ZERO);
        taken
    }

    pub fn release(&mut self, key: Key) {
        self.battle.release(self.player, key).unwrap();
    }

    pub fn tap(&mut self, key: Key) -> bool {
        let taken = self.hold(key);
        self.release(key);
        taken
    }

    /// Presses a starred key in the middle of the beat, and a plain one just after it.
    #[track_caller]
    pub fn play(&mut self, pattern: Keys) {
        for Step { key, on_beat: starred, .. } in pattern.iter() {
            // Hit-stop moves the beat, so the wait is worked out again until none is left.
            let aim = if starred { ms(110) } else { ms(-5) };
            while let Some(beat) = self.me().beat().filter(|beat| beat.closes_in > aim) {
                self.run(beat.closes_in - aim);
            }
            let before = self.me().pose().serial;
            assert!(self.tap(key), "{key:?} of {pattern} was refused");
            self.run_until(|yard| yard.me().pose().serial != before && yard.me().beat().is_some());
        }
    }

    pub fn apply(&mut self, effect: &str, target: FighterId, blow: f64) {
        self.battle.apply_effect(None, effect, Some(self.player), target, blow).unwrap();
        self.run(Micros::ZERO);
    }

    pub fn hit(&mut self, target: FighterId, damage: f64, by: Option<FighterId>) -> Hit {
        let hit = self.battle.take_hit(target, damage, by).unwrap().unwrap();
        self.run(Micros::ZERO);
        hit
    }

    pub fn made(&self) -> Vec<Id> {
        heard!(self, self.player, EventKind::Input(InputEvent::FinisherStarted(id)) => id)
    }

    pub fn moves(&self, id: FighterId) -> Vec<Id> {
        heard!(self, id, EventKind::Fight(FightEvent::MoveStarted(id)) => id)
    }

    pub fn reactions(&self, id: FighterId) -> Vec<Id> {
        heard!(self, id, EventKind::Fight(FightEvent::Reacted(id)) => id)
    }

    pub fn hits(&self, id: FighterId) -> Vec<Hit> {
        heard!(self, id, EventKind::Fight(FightEvent::Struck(hit)) => hit)
    }

    pub fn answers(&self, id: FighterId) -> Vec<Answer> {
        self.hits(id).iter().map(|hit| hit.answer).collect()
    }

    /// How long, in seconds, each finished stay in a state took.
    pub fn stays(&self, id: FighterId, state: BrainState) -> Vec<f64> {
        let changes =
            heard!(self, id, at, EventKind::Brain(BrainEvent::BrainChanged(state)) => (at, state));
        let stays = changes.windows(2).filter(|pair| pair[0].1 == state);
        stays.map(|pair| (pair[1].0 - pair[0].0).seconds()).collect()
    }
}
