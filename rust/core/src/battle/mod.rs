//! The battle holds every fighter and advances them together.

mod commands;
mod damage;
mod defence;
mod event;
mod input;
mod motion;
mod projectiles;
mod reactions;
mod roster;
mod swings;
mod timeline;
mod view;

pub(crate) use damage::Blow;
pub use event::{Answer, BlowKind, Breakdown, Event, Happening, Hit, ProjectileEnd};
use projectiles::Projectile;
pub use projectiles::ProjectileView;
pub use roster::Traveller;
use slotmap::SlotMap;
pub(crate) use timeline::Launch;
pub use view::{BeatView, FighterView, Pose, Threat, Timeline};

use crate::data::Library;
use crate::dice::Dice;
use crate::fighter::Fighter;
use crate::space::Crowd;
use crate::{Error, FighterId, Micros, OpenField, Tuning, World};

/// What holds for a whole battle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Multiplies every telegraph: the difficulty.
    pub telegraph_scale: f64,
    /// How many enemies may attack one target at a time.
    pub max_attackers: u16,
}

impl Default for Settings {
    fn default() -> Self {
        Self { telegraph_scale: 1.0, max_attackers: 2 }
    }
}

/// Fighters, projectiles, one clock and one set of dice. A clone goes on exactly as the original.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) data: Library,
    fighters: SlotMap<FighterId, Fighter>,
    projectiles: Vec<Projectile>,
    events: Vec<Event>,
    dice: Dice,
    settings: Settings,
    now: Micros,
    serials: u32,
    crowd: Crowd,
    turn_order: Vec<FighterId>,
}

/// The battle at work: its state, with the data and the world at hand.
pub(crate) struct Fight<'a> {
    pub data: &'a Library,
    pub world: &'a mut dyn World,
    pub fighters: &'a mut SlotMap<FighterId, Fighter>,
    projectiles: &'a mut Vec<Projectile>,
    events: &'a mut Vec<Event>,
    pub dice: &'a mut Dice,
    pub settings: Settings,
    serials: &'a mut u32,
    pub crowd: &'a mut Crowd,
    pub turn_order: &'a mut Vec<FighterId>,
    /// The slice of time being run. Between steps both are the present.
    pub since: Micros,
    pub now: Micros,
}

impl Battle {
    /// The longest stretch that is run at once. A longer step is run as several.
    pub const SLICE: Micros = Micros(33_334);

    /// An empty battle at time 0.
    pub fn new(seed: u64) -> Self {
        Self {
            data: Library::default(),
            fighters: SlotMap::with_key(),
            projectiles: Vec::new(),
            events: Vec::new(),
            dice: Dice::new(seed),
            settings: Settings::default(),
            now: Micros::ZERO,
            serials: 0,
            crowd: Crowd::default(),
            turn_order: Vec::new(),
        }
    }

    /// The combat time that has passed.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// Starts the dice afresh.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings. A telegraph in progress keeps the share that it has run.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        Error::check_range("telegraph_scale", settings.telegraph_scale, 0.01..=100.0)?;
        let rescaled = settings.telegraph_scale != self.settings.telegraph_scale;
        self.settings = settings;
        if rescaled {
            self.between_steps(|fight| fight.rescale_telegraphs());
        }
        Ok(())
    }

    /// Passes exactly `time`, and returns all that has happened since events were last taken.
    /// No time, or less, passes nothing.
    pub fn step(&mut self, time: Micros, world: &mut dyn World) -> std::vec::Drain<'_, Event> {
        let end = self.now + time;
        while self.now < end {
            let since = self.now;
            self.now = end.min(since + Self::SLICE);
            self.fight(world, since).run_slice();
        }
        self.take_events()
    }

    /// What calls between steps have caused, in order.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }

    /// Every projectile and zone in play.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileView> {
        self.projectiles.iter().map(|projectile| projectile.view(&self.data))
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
            crowd: &mut self.crowd,
            turn_order: &mut self.turn_order,
            since,
            now: self.now,
        }
    }

    /// Nothing that a call does at once involves walls or drawn shapes.
    fn between_steps<T>(&mut self, work: impl FnOnce(&mut Fight) -> T) -> T {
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

    /// Lets the battle find effects and reactions in these rules. Books and brains bring their own.
    pub fn learn(&mut self, rules: &std::sync::Arc<crate::Rules>) {
        self.data.add(rules);
    }
}

impl<'a> Fight<'a> {
    fn run_slice(&mut self) {
        self.count_crowd();
        self.turn_order.clear();
        self.turn_order.extend(self.fighters.keys());
        self.count_turns();
        for index in 0..self.turn_order.len() {
            let id = self.turn_order[index];
            self.mind(id);
            self.run_timeline(id);
            self.travel(id);
            self.tend_hands(id);
        }
        self.fly_projectiles();
        for index in 0..self.turn_order.len() {
            self.run_effects(self.turn_order[index]);
        }
    }

    pub fn count_crowd(&mut self) {
        self.crowd.clear();
        for (id, fighter) in self.fighters.iter().filter(|(_, fighter)| fighter.is_alive()) {
            self.crowd.add(id, fighter.spot(), fighter.radius, fighter.team);
            if fighter.setup.has_hurt_shapes {
                self.crowd.drawn.push(id);
            }
        }
        self.crowd.sort();
    }

    pub fn emit(&mut self, fighter: FighterId, what: Happening) {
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

    fn next_serial(&mut self) -> u32 {
        *self.serials = self.serials.wrapping_add(1);
        *self.serials
    }
}
