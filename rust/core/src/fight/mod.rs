//! The general fight: one clock, fighters, stats, moves, hits and effects. It knows no controller
//! and no rule; they attach at the stages in `stages.rs`.

mod command;
mod commands;
mod controller;
mod counters;
mod effect;
mod elements;
mod event;
mod fighter;
mod hit;
mod moves;
mod place;
mod presence;
mod refusal;
mod roster;
mod soundness;
mod space;
mod stages;
mod stats;
mod step;
mod teams;
mod tuning;
mod view;

pub use command::*;
pub use controller::*;
pub use counters::*;
pub use effect::*;
pub use elements::*;
pub use event::*;
pub use fighter::*;
pub use hit::*;
pub use moves::*;
pub use place::*;
pub use presence::*;
pub use refusal::*;
pub use roster::*;
use serde::{Deserialize, Serialize};
pub use space::*;
pub(crate) use stages::*;
pub use stats::*;
pub(crate) use step::*;
pub use teams::*;
pub use tuning::*;
pub use view::*;

use crate::base::{Dice, Error, FighterId, Id, Micros};
use crate::data::{Library, Rules};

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
    /// Whether the host answers requests. Then hits wait for its say: all that calls deal, and those
    /// of a step that [`World::wants_a_say`] picks. See [`Battle::resume`].
    pub runs_scripts: bool,
    /// Whether the fight is seen from the side: everyone keeps to the X axis, and aims in X and Y.
    pub side_on: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            telegraph_scale: 1.0,
            max_attackers: 2,
            round_length: Micros::from_millis(3000),
            runs_scripts: false,
            side_on: false,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("telegraph_scale", self.telegraph_scale, 0.01..=100.0)?;
        Error::check_range("a round's length", self.round_length.seconds(), 0.0..=3600.0).map(drop)
    }
}

/// Fighters, projectiles, one clock and one set of dice. A clone goes on exactly as the original.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    #[serde(skip)]
    pub(crate) data: Library,
    pub(crate) fighters: Fighters,
    pub(crate) projectiles: Vec<Projectile>,
    #[serde(skip)]
    pub(crate) events: Vec<<Layers as Stages>::Event>,
    dice: Dice,
    pub(crate) settings: Settings,
    pub(crate) teams: Teams,
    pub(crate) now: Micros,
    serials: u32,
    /// The last id given to a place, and the last to a seal.
    pub(crate) last_place: u32,
    last_seal: u32,
    pub(crate) attached: <Layers as Stages>::PerBattle,
    progress: StepProgress,
    crowd: Crowd,
    lag: Lag,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
    pub(crate) names: Vec<(FighterId, Id)>,
    #[serde(skip)]
    pub(crate) recorder: Option<Box<<Layers as Stages>::Recorder>>,
    /// A client's battle notes the calls that are made on it, to send on or to undo.
    #[serde(skip)]
    pub(crate) calls: Option<Vec<<Layers as Stages>::Recorded>>,
}

/// The battle at work: its state, with the data and the world at hand.
pub(crate) struct Fight<'a> {
    pub data: &'a Library,
    pub world: &'a mut dyn World,
    pub fighters: &'a mut Fighters,
    projectiles: &'a mut Vec<Projectile>,
    events: &'a mut Vec<<Layers as Stages>::Event>,
    pub dice: &'a mut Dice,
    pub settings: Settings,
    pub teams: &'a Teams,
    serials: &'a mut u32,
    last_seal: &'a mut u32,
    pub attached: &'a mut <Layers as Stages>::PerBattle,
    progress: &'a mut StepProgress,
    pub crowd: &'a mut Crowd,
    pub lag: &'a mut Lag,
    pub scratch: &'a mut Scratch,
    /// The slice of time being run. Between steps both are the present.
    pub since: Micros,
    pub now: Micros,
    /// How many triggers are being fired inside one another.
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
            teams: Teams::default(),
            now: Micros::ZERO,
            serials: 0,
            last_place: 0,
            last_seal: 0,
            attached: Default::default(),
            progress: StepProgress::default(),
            crowd: Crowd::default(),
            lag: Lag::default(),
            scratch: Scratch::default(),
            names: Vec::new(),
            recorder: None,
            calls: None,
        }
    }

    /// The combat time that has passed.
    pub fn now(&self) -> Micros {
        self.now
    }

    /// Starts the dice afresh.
    pub fn reseed(&mut self, seed: u64) {
        self.record(|| FightCommand::Reseed(seed));
        self.dice = Dice::new(seed);
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes the settings. A telegraph in progress keeps the share that it has run.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.record(|| FightCommand::SetSettings(settings));
        settings.check()?;
        let before = std::mem::replace(&mut self.settings, settings);
        if settings.side_on != before.side_on {
            Layers::places_mut(&mut self.attached)
                .into_iter()
                .for_each(|it| it.stand(settings.side_on));
        }
        self.between_steps(|fight| {
            if settings.telegraph_scale != before.telegraph_scale {
                fight.rescale_telegraphs();
            }
            Layers::settings_changed(fight, before);
        });
        Ok(())
    }

    /// Takes another battle's state, and keeps its own data and recording.
    pub(crate) fn take_state_of(&mut self, other: Self) {
        let Self { data, events, scratch, recorder, .. } = std::mem::replace(self, other);
        (self.data, self.events, self.scratch, self.recorder) = (data, events, scratch, recorder);
    }

    /// Every projectile and zone in play.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileView> {
        let present = self.projectiles.iter().filter(|it| it.presence != Presence::Absent);
        present.map(|projectile| projectile.view(&self.data))
    }

    pub(crate) fn fight<'a>(&'a mut self, world: &'a mut dyn World, slice: Micros) -> Fight<'a> {
        Fight {
            data: &self.data,
            world,
            fighters: &mut self.fighters,
            projectiles: &mut self.projectiles,
            events: &mut self.events,
            dice: &mut self.dice,
            settings: self.settings,
            teams: &self.teams,
            serials: &mut self.serials,
            last_seal: &mut self.last_seal,
            attached: &mut self.attached,
            progress: &mut self.progress,
            crowd: &mut self.crowd,
            lag: &mut self.lag,
            scratch: &mut self.scratch,
            since: self.now - slice,
            now: self.now,
            trigger_depth: 0,
        }
    }

    /// Every public call that changes the battle says so here, once, before it does.
    #[inline]
    pub(crate) fn record<T: Into<<Layers as Stages>::Recorded>>(
        &mut self,
        entry: impl FnOnce() -> T,
    ) {
        if let Some(recorder) = &mut self.recorder {
            recorder.extend([entry().into()]);
        } else if let Some(calls) = &mut self.calls {
            calls.push(entry().into());
        }
    }

    /// A call has no world to ask. What it needs one for waits: see `hit/host.rs`.
    pub(crate) fn between_steps<T>(&mut self, work: impl FnOnce(&mut Fight) -> T) -> T {
        let world = &mut OpenField;
        let fight = &mut self.fight(world, Micros::ZERO);
        let result = work(fight);
        _ = fight.stop_for_host();
        result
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
            self.record(|| Library::with(rules));
        }
    }
}

impl<'a> Fight<'a> {
    pub fn emit<T>(&mut self, fighter: FighterId, what: T)
    where
        <Layers as Stages>::Event: From<(FighterId, T)>,
    {
        self.events.push((fighter, what).into());
    }

    pub fn is_living(&self, id: FighterId) -> bool {
        self.fighters.get(id).is_some_and(Fighter::is_alive)
    }

    /// A number for a sealed place. Nothing reaches from one seal to another.
    pub fn new_seal(&mut self) -> u32 {
        *self.last_seal = self.last_seal.wrapping_add(1);
        *self.last_seal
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

impl Battle {
    /// Names the fighters, so that a game can tell who is who in a snapshot or a replay.
    pub fn set_names(&mut self, names: Vec<(FighterId, Id)>) {
        if self.names != names {
            self.record(|| FightCommand::SetNames(names.clone()));
            self.names = names;
        }
    }

    /// The names that were last set.
    pub fn names(&self) -> &[(FighterId, Id)] {
        &self.names
    }
}
