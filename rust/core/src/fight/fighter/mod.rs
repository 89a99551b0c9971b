//! The state of one fighter. Players and enemies differ only in who picks their moves.

mod action;
mod clock;
mod setup;

pub use action::*;
pub(crate) use clock::*;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
pub use setup::*;

use crate::base::{FighterId, Gauge, Micros, Shared, Slots, ground, raised};
use crate::data::{Entry, Library, RulesId};
use crate::fight::{
    ActiveEffect, Coasting, Layers, Part, Passives, Pool, Presence, Protection, Stages, Stats,
    Tuning,
};

pub(crate) type Fighters = Slots<FighterId, Fighter>;

/// Whose a fighter or a hit is, and where it can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub team: i32,
    /// The sealed place that it is in, or 0 for the open field. Nothing reaches across seals.
    pub seal: u32,
    pub world: u32,
}

/// What keeps staggers and juggles from going on for ever.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(Rust, packed(2))]
pub(crate) struct StaggerHistory {
    pub staggers: u8,
    pub juggles: u8,
    pub regained_at: Micros,
    pub super_armor_until: Micros,
}

/// The figures that a fighter has unless its setup gives its own.
pub(crate) struct Figures {
    pub team: i32,
    pub weight: WeightClass,
    pub radius: f32,
    pub speed: f32,
    pub health: Option<f64>,
    pub poise: Option<f64>,
    pub stamina: Option<f64>,
}

impl Figures {
    pub fn maximum(&self, pool: Pool) -> Option<f64> {
        match pool {
            Pool::Health => self.health,
            Pool::Poise => self.poise,
            Pool::Stamina => self.stamina,
            Pool::Mana | Pool::SpecialPoints => None,
        }
    }
}

/// Every time in here is on the fighter's own clock, so it can move between battles.
///
/// A crowd's step waits on memory. So what coasting reads comes first, the rest goes by alignment
/// to leave no gaps, and some parts are packed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Fighter {
    /// The point on the ground under it, as the world last had it.
    pub position: Vec3,
    pub radius: f32,
    /// Movement in this step that the world has yet to make.
    pub motion: Vec2,
    pub facing: Vec2,
    pub team: i32,
    pub seal: u32,
    pub world: u32,
    pub presence: Presence,
    pub weight: WeightClass,
    /// Whether its data, its setup or its controller says anything about stats.
    pub has_given_stats: bool,
    /// How many of its moves have lifted it since it left the ground.
    pub air_lifts: u8,
    pub coasting: Option<Coasting>,
    pub velocity: Vec2,
    /// Where it wants to walk, at most 1 long.
    pub heading: Vec2,
    pub clock: Clock,
    /// How far its moves have been run.
    pub cursor: Micros,
    /// An empty slot is marked in this list's capacity, so every look at a slot reads it.
    pub effects: Vec<ActiveEffect>,

    pub setup: Shared<Setup>,
    pub stats: Stats,
    pub action: Action,
    pub dodged_at: Micros,
    pub guard_broken_until: Micros,
    pub invulnerable_until: Micros,
    pub passives: Option<Box<Passives>>,
    /// What controllers and rules keep about it.
    pub attached: <Layers as Stages>::PerFighter,

    /// The heading that the host last gave it, which a controller may override.
    pub steered: Vec2,
    pub speed: f32,
    pub flight: Option<Flight>,
    pub height: f32,
    /// Tells one action from the next, when both play the same clip.
    pub action_count: u32,
    pub rules: RulesId,
    pub stagger_history: StaggerHistory,
}

impl Fighter {
    pub fn new(setup: Shared<Setup>, data: &Library, now: Micros) -> Self {
        let mut fighter = Self {
            setup,
            rules: data.all()[0].id(),
            team: 0,
            seal: 0,
            world: 0,
            presence: Presence::Active,
            weight: WeightClass::Light,
            radius: 0.0,
            speed: 0.0,
            stats: Stats::default(),
            has_given_stats: false,
            steered: Vec2::ZERO,
            position: Vec3::ZERO,
            motion: Vec2::ZERO,
            velocity: Vec2::ZERO,
            facing: Vec2::X,
            heading: Vec2::ZERO,
            flight: None,
            height: 0.0,
            clock: Clock::starting(now),
            cursor: Micros::ZERO,
            action: Action::Free,
            action_count: 0,
            stagger_history: StaggerHistory::default(),
            dodged_at: Micros::LONG_AGO,
            air_lifts: 0,
            guard_broken_until: Micros::ZERO,
            invulnerable_until: Micros::ZERO,
            effects: Vec::new(),
            passives: None,
            attached: Default::default(),
            coasting: None,
        };
        fighter.resolve(data);
        fighter
    }

    /// A controller's figures, or else the tuning's.
    pub fn figures(&self, data: &Library) -> Figures {
        let Tuning { radius, speed, .. } = *self.tuning(data);
        let (team, weight, health, poise, stamina) = Default::default();
        let mut figures = Figures { team, weight, radius, speed, health, poise, stamina };
        Layers::base_figures(data, self, &mut figures);
        figures
    }

    /// Works out each figure: the setup's own, else a controller's, else the tuning's.
    pub fn resolve(&mut self, data: &Library) {
        let base = self.figures(data);
        let setup = &self.setup;
        self.team = setup.team.unwrap_or(base.team);
        self.weight = setup.weight.unwrap_or(base.weight);
        self.radius = setup.radius.unwrap_or(base.radius);
        self.speed = setup.speed.unwrap_or(base.speed);
        self.has_given_stats = !setup.stats.is_empty()
            || !data.rules(self.rules).stats().is_empty()
            || Layers::gives_stats(data, self);
        self.update_maximums(data, Gauge::resize);
        Layers::configured(data, self);
    }

    pub fn tuning<'a>(&self, data: &'a Library) -> &'a Tuning {
        data.rules(self.rules).tuning()
    }

    pub(crate) fn entry<'a, T: Entry>(&self, data: &'a Library, id: &str) -> Option<&'a T> {
        T::table(data.rules(self.rules)).find(id)
    }

    /// Whether it is doing nothing that an order or a reaction should wait for.
    pub(crate) fn gives_way(&self) -> bool {
        match self.active_move() {
            Some(it) => {
                matches!(it.move_use.purpose, Purpose::Basic | Purpose::Show)
                    && it.phase != Phase::Active
            }
            None => matches!(self.action, crate::fight::Action::Free),
        }
    }

    /// Whether losing all its health kills it.
    pub fn is_mortal(&self) -> bool {
        !self.setup.immortal && !self.setup.stand_in
    }

    pub fn spend_stamina(&mut self, amount: f64, tuning: &Tuning) {
        if amount > 0.0 {
            self.stats[Pool::Stamina].add(-amount);
            self.stats.stamina_returns_at = self.cursor + tuning.stamina_delay;
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.action, Action::Dead(_))
    }

    /// Where it stands on the ground, this step's movement included.
    pub fn spot(&self) -> Vec2 {
        ground(self.position) + self.motion
    }

    /// Where its feet are, in the air or not.
    pub fn feet(&self) -> Vec3 {
        raised(self.spot(), self.position.y + self.height)
    }

    pub fn active_move(&self) -> Option<&ActiveMove> {
        match &self.action {
            Action::Move(active_move) => Some(active_move),
            _ => None,
        }
    }

    pub fn active_move_mut(&mut self) -> Option<&mut ActiveMove> {
        match &mut self.action {
            Action::Move(active_move) => Some(active_move),
            _ => None,
        }
    }

    /// The parts of the effects that are on it at this moment of the battle.
    pub fn parts<'a>(&self, data: &'a Library, at: Micros) -> impl Iterator<Item = &'a Part> {
        self.effects_at(data, at).flat_map(|effect| &data.get(effect).parts)
    }

    pub fn is_invulnerable(&self, data: &Library) -> bool {
        self.cursor < self.invulnerable_until
            || self.is_protected(data, Protection::Invulnerable, self.cursor)
    }

    pub fn is_guarding(&self, data: &Library) -> bool {
        match self.action {
            Action::Move(_) => [Protection::Guarding, Protection::Parrying]
                .into_iter()
                .any(|it| self.is_protected(data, it, self.cursor)),
            Action::Free => {
                self.cursor >= self.guard_broken_until && Layers::guards_when_free(data, self)
            }
            _ => false,
        }
    }

    pub fn side(&self) -> Side {
        Side { team: self.team, seal: self.seal, world: self.world }
    }

    /// Whether it is alive, not frozen, in that side's world and not behind a seal.
    pub fn is_within_reach_of(&self, side: Side) -> bool {
        self.seal == side.seal && self.world == side.world && self.is_active() && self.is_alive()
    }

    /// The same, for one that is more than a mark.
    pub fn is_target_for(&self, side: Side) -> bool {
        self.is_within_reach_of(side) && !self.setup.stand_in
    }
}
