//! The battle holds every fighter and advances them together.

mod commands;
mod counters;
mod effect;
mod event;
mod fighter;
mod hit;
mod moves;
mod presence;
mod roster;
mod space;
mod step;
mod tuning;
mod view;

pub use counters::*;
pub use effect::*;
pub use event::*;
pub use fighter::*;
pub use hit::*;
pub use moves::*;
pub use presence::*;
pub use roster::*;
pub use space::*;
pub(crate) use step::*;
pub use tuning::*;
pub use view::*;

use serde::{Deserialize, Serialize};

use crate::base::{Dice, Error, FighterId, Id, Micros};
use crate::battle::{Command, Recorder};
use crate::data::{Library, Rules};
use crate::rules::places::Places;

/// What holds for a whole battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Multiplies every telegraph: the difficulty.
    pub telegraph_scale: f64,
    /// How many enemies may attack one target at a time.
    pub max_attackers: u16,
    /// The length of a round. At zero, only [`Battle::next_round`] starts another.
    pub round_length: Micros,
}

impl Default for Settings {
    fn default() -> Self {
        Self { telegraph_scale: 1.0, max_attackers: 2, round_length: Micros::from_millis(3000) }
    }
}

/// Fighters, projectiles, one clock and one set of dice. A clone goes on exactly as the original.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    #[serde(skip)]
    pub(crate) data: Library,
    pub(crate) fighters: Fighters,
    projectiles: Vec<Projectile>,
    #[serde(skip)]
    pub(crate) events: Vec<Event>,
    dice: Dice,
    settings: Settings,
    now: Micros,
    serials: u32,
    pub(crate) rounds_skipped: u32,
    /// The fighters that stop the clock to choose.
    pub(crate) choosers: Vec<FighterId>,
    pub(crate) places: Places,
    crowd: Crowd,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
    pub(crate) names: Vec<(FighterId, Id)>,
    #[serde(skip)]
    pub(crate) recorder: Option<Box<Recorder>>,
}

/// The battle at work: its state, with the data and the world at hand.
pub(crate) struct Fight<'a> {
    pub data: &'a Library,
    pub world: &'a mut dyn World,
    pub fighters: &'a mut Fighters,
    projectiles: &'a mut Vec<Projectile>,
    pub events: &'a mut Vec<Event>,
    pub dice: &'a mut Dice,
    pub settings: Settings,
    serials: &'a mut u32,
    pub rounds_skipped: u32,
    pub places: &'a mut Places,
    pub crowd: &'a mut Crowd,
    pub scratch: &'a mut Scratch,
    /// The slice of time being run. Between steps both are the present.
    pub since: Micros,
    pub now: Micros,
    /// How many triggers are being set off inside one another.
    pub trigger_depth: u8,
}

impl Battle {
    /// The longest stretch that is run at once. A longer step is run as several.
    pub const SLICE: Micros = Micros(33_334);

    /// An empty battle at time 0.
    pub fn new(seed: u64) -> Self {
        Self {
            data: Library::default(),
            fighters: Fighters::default(),
            projectiles: Vec::new(),
            events: Vec::new(),
            dice: Dice::new(seed),
            settings: Settings::default(),
            now: Micros::ZERO,
            serials: 0,
            rounds_skipped: 0,
            choosers: Vec::new(),
            places: Places::default(),
            crowd: Crowd::default(),
            scratch: Scratch::default(),
            names: Vec::new(),
            recorder: None,
        }
    }

    /// The combat time that has passed.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// Starts the dice afresh.
    pub fn reseed(&mut self, seed: u64) {
        self.record(|| Command::Reseed(seed));
        self.dice = Dice::new(seed);
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings. A telegraph in progress keeps the share that it has run.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.record(|| Command::SetSettings(settings));
        Error::check_range("telegraph_scale", settings.telegraph_scale, 0.01..=100.0)?;
        Error::check_range("a round's length", settings.round_length.seconds(), 0.0..=3600.0)?;
        let rescaled = settings.telegraph_scale != self.settings.telegraph_scale;
        let round = self.round();
        self.settings = settings;
        self.rounds_skipped = self.rounds_skipped.wrapping_add(round.wrapping_sub(self.round()));
        if rescaled {
            self.between_steps(|fight| fight.rescale_telegraphs());
        }
        Ok(())
    }

    /// Passes exactly `time`, and returns all that has happened since events were last taken.
    /// No time, or less, passes nothing. The step ends early if the clock stops for a choice.
    pub fn step(&mut self, time: Micros, world: &mut dyn World) -> std::vec::Drain<'_, Event> {
        self.record(|| Command::Step(time));
        match self.recorder.take() {
            Some(mut recorder) => {
                recorder.record_world(world, |world| self.pass(time, world));
                self.recorder = Some(recorder);
            }
            None => self.pass(time, world),
        }
        self.take_events()
    }

    fn pass(&mut self, time: Micros, world: &mut dyn World) {
        let end = self.now + time;
        while self.now < end && !self.is_waiting() {
            let since = self.now;
            self.now = end.min(since + Self::SLICE);
            self.fight(world, since).run_slice();
        }
    }

    /// What calls between steps have caused, in order.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.recorder.iter_mut().for_each(|recorder| recorder.add_events(&self.events));
        self.events.drain(..)
    }

    /// Takes another battle's state, and keeps its own data and recording.
    pub(crate) fn resume(&mut self, other: Self) {
        let Self { data, events, scratch, recorder, .. } = std::mem::replace(self, other);
        (self.data, self.events, self.scratch, self.recorder) = (data, events, scratch, recorder);
    }

    /// Every projectile and zone in play.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileView> {
        let present = self.projectiles.iter().filter(|it| it.presence != Presence::Absent);
        present.map(|projectile| projectile.view(&self.data))
    }

    fn fight<'a>(&'a mut self, world: &'a mut dyn World, since: Micros) -> Fight<'a> {
        Fight {
            data: &self.data,
            world,
            fighters: &mut self.fighters,
            projectiles: &mut self.projectiles,
            events: &mut self.events,
            dice: &mut self.dice,
            settings: self.settings,
            serials: &mut self.serials,
            rounds_skipped: self.rounds_skipped,
            places: &mut self.places,
            crowd: &mut self.crowd,
            scratch: &mut self.scratch,
            since,
            now: self.now,
            trigger_depth: 0,
        }
    }

    /// Nothing that a call does at once involves walls or drawn shapes.
    pub(crate) fn between_steps<T>(&mut self, work: impl FnOnce(&mut Fight) -> T) -> T {
        work(&mut self.fight(&mut OpenField, self.now))
    }

    pub(crate) fn act<T>(
        &mut self,
        id: FighterId,
        work: impl FnOnce(&mut Fight) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.fighters.get(id).ok_or(Error::NoSuchFighter)?;
        self.between_steps(work)
    }

    /// All the data that it has been given, the built-in first.
    pub fn known_rules(&self) -> &[std::sync::Arc<Rules>] {
        self.data.all()
    }

    /// Lets the battle find effects and reactions in these rules. Books and brains bring their own.
    pub fn learn(&mut self, rules: &std::sync::Arc<Rules>) {
        if self.data.add(rules) {
            self.record(|| Command::Learn(Library::with(rules)));
        }
    }
}

impl<'a> Fight<'a> {
    pub fn emit(&mut self, fighter: FighterId, what: EventKind) {
        self.events.push(Event { fighter, what });
    }

    pub fn tuning(&self, id: FighterId) -> &'a Tuning {
        self.fighters[id].tuning(self.data)
    }

    /// The battle time that a fighter's timeline has reached.
    pub fn moment(&self, id: FighterId) -> Micros {
        let fighter = &self.fighters[id];
        fighter.clock.battle_time(fighter.cursor).clamp(self.since, self.now)
    }

    pub(crate) fn next_serial(&mut self) -> u32 {
        *self.serials = self.serials.wrapping_add(1);
        *self.serials
    }
}
