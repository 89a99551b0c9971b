//! The state of one fighter. Players and enemies differ only in who picks their moves.

mod action;
mod clock;
mod setup;
mod stats;

pub use action::*;
pub(crate) use clock::*;
pub use setup::*;
pub use stats::*;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Micros, Shared, Slots, ground, raised};
use crate::data::schema::Describe;
use crate::data::{Entry, Library, RulesId};
use crate::fight::{
    ActiveEffect, Coasting, Layers, Part, Passives, Presence, Refusal, Stages, Stat, Tuning,
};

pub(crate) type Fighters = Slots<FighterId, Fighter>;

/// Something that a fighter has an amount of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum Pool {
    /// At 0 the fighter is dead.
    Health,
    /// Pays for moves, dodges and blocks.
    Stamina,
    /// Pays for spells.
    Mana,
    /// Pays for specials. It starts empty.
    SpecialPoints,
    /// At 0 the fighter staggers.
    Poise,
}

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
    pub health: f64,
    pub poise: f64,
    pub stamina: f64,
}

/// Every time in here is on the fighter's own clock, so it can move between battles.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

    pub coasting: Option<Coasting>,
    pub velocity: Vec2,
    /// Where it wants to walk, at most 1 long.
    pub heading: Vec2,
    /// The heading that the host last gave it, which a controller may override.
    pub steered: Vec2,
    pub clock: Clock,
    /// How far its moves have been run.
    pub cursor: Micros,
    pub effects: Vec<ActiveEffect>,

    pub setup: Shared<Setup>,
    pub rules: RulesId,
    pub weight: WeightClass,
    pub speed: f32,
    pub stats: Stats,

    pub flight: Option<Flight>,
    pub height: f32,

    pub action: Action,
    /// Tells one action from the next, when both play the same clip.
    pub action_count: u32,
    pub stagger_history: StaggerHistory,
    pub dodged_at: Option<Micros>,
    /// How many of its moves have lifted it since it left the ground.
    pub air_lifts: u8,
    pub guard_broken_until: Micros,
    pub invulnerable_until: Micros,

    pub passives: Option<Box<Passives>>,
    /// What controllers and rules keep about it.
    pub attached: <Layers as Stages>::PerFighter,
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
            dodged_at: None,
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

    /// Works out each figure: the setup's own, else a controller's, else the tuning's.
    pub fn resolve(&mut self, data: &Library) {
        self.wake();
        let tuning = self.tuning(data);
        let Tuning { radius, speed, health, poise, stamina, .. } = *tuning;
        let mut base =
            Figures { team: 0, weight: WeightClass::Light, radius, speed, health, poise, stamina };
        Layers::base_figures(data, self, &mut base);
        let setup = &self.setup;
        self.team = setup.team.unwrap_or(base.team);
        self.weight = setup.weight.unwrap_or(base.weight);
        self.radius = setup.radius.unwrap_or(base.radius);
        self.speed = setup.speed.unwrap_or(base.speed);
        let full = |own: Option<f64>, base, regen| PoolSpec::full(own.unwrap_or(base), regen);
        let special_points = setup.max_special_points.unwrap_or(tuning.special_points);
        for (pool, spec) in [
            (Pool::Health, full(setup.max_health, base.health, 0.0)),
            (Pool::Stamina, full(setup.max_stamina, base.stamina, tuning.stamina_regain)),
            (Pool::Mana, full(setup.max_mana, tuning.mana, tuning.mana_regain)),
            (Pool::SpecialPoints, PoolSpec::earned(special_points)),
            (Pool::Poise, full(setup.max_poise, base.poise, tuning.poise_regain)),
        ] {
            self.stats.declare(pool, spec);
        }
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

    /// Why it can't aim at another as a foe, or as a friend, if it can't.
    pub(crate) fn cannot_aim_at(&self, other: Option<&Self>, foe: bool) -> Option<Refusal> {
        let is_there = |it: &&Self| it.is_alive() && it.is_active() && it.world == self.world;
        match other.filter(is_there).filter(|it| (it.team != self.team) == foe) {
            Some(other) => (other.seal != self.seal).then_some(Refusal::Sealed),
            None => Some(Refusal::NoTarget),
        }
    }

    pub fn spend_stamina(&mut self, amount: f64, tuning: &Tuning) {
        if amount > 0.0 {
            self.stats[Pool::Stamina].add(-amount);
            self.stats.delay_regen(Pool::Stamina, self.cursor + tuning.stamina_delay);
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

    /// A factor, without the modifiers that have conditions, at this moment of the battle.
    pub fn stat(&self, stat: Stat, at: Micros) -> f64 {
        self.stats.value(&stat.into(), self.clock.age(at))
    }

    pub fn is_guarding(&self, data: &Library) -> bool {
        match self.action {
            Action::Guard { .. } | Action::Parry { .. } => true,
            Action::Free => {
                self.cursor >= self.guard_broken_until && Layers::guards_when_free(data, self)
            }
            _ => false,
        }
    }

    pub fn is_dodging(&self, data: &Library, local: Micros) -> bool {
        matches!(self.action, Action::Dodge { started, .. }
            if local - started < self.tuning(data).dodge_invulnerable)
    }

    pub fn side(&self) -> Side {
        Side { team: self.team, seal: self.seal, world: self.world }
    }

    /// Whether it is alive, not frozen, in that side's world and not behind a seal.
    pub fn is_within_reach_of(&self, side: Side) -> bool {
        self.seal == side.seal && self.world == side.world && self.is_active() && self.is_alive()
    }

    pub fn is_foe_of(&self, side: Side) -> bool {
        self.team != side.team && self.is_within_reach_of(side) && !self.setup.stand_in
    }
}
