//! The state of one fighter. Players and enemies differ only in who picks their moves.

mod action;
mod clock;
mod setup;

pub use action::*;
pub(crate) use clock::*;
pub use setup::*;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Gauge, Micros, Shared, Slots, ground, raised};
use crate::control::brain::{Brain, TurnQueue};
use crate::control::input::InputState;
use crate::data::schema::Describe;
use crate::data::{Library, RulesId};
use crate::fight::Tuning;
use crate::fight::{ActiveEffect, Coasting, Part, Passives, Presence, Stat};
use crate::rules::tactics::Tactics;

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

/// Whose a fighter or a blow is, and where it can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub team: i32,
    /// The sealed place that it is in, or 0 for the open field. Nothing reaches across rings.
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

/// Every time in here is on the fighter's own clock, so it can move between battles.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Fighter {
    // What a march needs comes first, so that a crowd reads few cache lines.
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
    pub queue: TurnQueue,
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
    pub rules: RulesId,
    pub weight: WeightClass,
    pub speed: f32,
    pub health: Gauge,
    pub stamina: Gauge,
    pub mana: Gauge,
    pub special_points: Gauge,
    pub poise: Gauge,

    pub flight: Option<Flight>,
    pub height: f32,

    pub action: Action,
    /// Tells one action from the next, when both play the same clip.
    pub action_count: u32,
    pub stagger_history: StaggerHistory,
    pub stamina_returns_at: Micros,
    pub poise_returns_at: Micros,
    pub guard_broken_until: Micros,
    pub invulnerable_until: Micros,

    pub passives: Option<Box<Passives>>,
    pub input: Option<Box<InputState>>,
    pub brain: Option<Box<Brain>>,
    pub tactics: Option<Box<Tactics>>,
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
            health: Gauge::default(),
            stamina: Gauge::default(),
            mana: Gauge::default(),
            special_points: Gauge::default(),
            poise: Gauge::default(),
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
            stamina_returns_at: Micros::ZERO,
            poise_returns_at: Micros::ZERO,
            guard_broken_until: Micros::ZERO,
            invulnerable_until: Micros::ZERO,
            effects: Vec::new(),
            passives: None,
            input: None,
            brain: None,
            tactics: None,
            queue: TurnQueue::default(),
            coasting: None,
        };
        fighter.resolve(data);
        fighter
    }

    /// Works out each figure: the setup's own, else the archetype's, else the tuning's.
    pub fn resolve(&mut self, data: &Library) {
        self.wake();
        let (setup, tuning) = (&self.setup, self.tuning(data));
        let kind = self.brain.as_ref().map(|brain| data.get(brain.archetype));
        self.team = setup.team.unwrap_or(i32::from(kind.is_some()));
        self.weight = setup.weight.or(kind.map(|it| it.weight)).unwrap_or_default();
        self.radius = setup.radius.or(kind.map(|it| it.radius)).unwrap_or(tuning.radius);
        self.speed = setup.speed.or(kind.map(|it| it.speed)).unwrap_or(tuning.speed);
        let health = kind.map(|it| it.health).or(self.build(data).and_then(|build| build.health));
        self.health.resize(setup.max_health.or(health).unwrap_or(tuning.health));
        self.poise.resize(setup.max_poise.or(kind.map(|it| it.poise)).unwrap_or(tuning.poise));
        let stamina = setup.max_stamina.or(kind.map(|it| it.stamina));
        self.stamina.resize(stamina.unwrap_or(tuning.stamina));
        self.mana.resize(setup.max_mana.unwrap_or(tuning.mana));
        self.special_points.most = setup.max_special_points.unwrap_or(tuning.special_points);
        self.special_points.add(0.0);
    }

    pub fn tuning<'a>(&self, data: &'a Library) -> &'a Tuning {
        data.rules(self.rules).tuning()
    }

    pub fn gauge(&self, pool: Pool) -> Gauge {
        [self.health, self.stamina, self.mana, self.special_points, self.poise][pool as usize]
    }

    pub fn gauge_mut(&mut self, pool: Pool) -> &mut Gauge {
        match pool {
            Pool::Health => &mut self.health,
            Pool::Stamina => &mut self.stamina,
            Pool::Mana => &mut self.mana,
            Pool::SpecialPoints => &mut self.special_points,
            Pool::Poise => &mut self.poise,
        }
    }

    pub fn spend_stamina(&mut self, amount: f64, tuning: &Tuning) {
        if amount > 0.0 {
            self.stamina.add(-amount);
            self.stamina_returns_at = self.cursor + tuning.stamina_delay;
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

    /// The product of every modifier with no condition on a stat, at this moment of the battle.
    pub fn stat(&self, data: &Library, stat: Stat, at: Micros) -> f64 {
        let from_effects = self.parts(data, at).filter_map(|part| match part {
            Part::Modify(modifier) => Some(modifier),
            _ => None,
        });
        let phase = self.brain.as_ref().and_then(|brain| brain.boss_phase(data));
        let modifiers = from_effects
            .chain(phase.into_iter().flat_map(|phase| &phase.modifiers))
            .chain(self.build(data).into_iter().flat_map(|build| &build.modifiers));
        modifiers.filter(|modifier| modifier.stat == stat).map(|modifier| modifier.times).product()
    }

    pub fn is_guarding(&self, data: &Library) -> bool {
        match self.action {
            Action::Guard { .. } | Action::Parry { .. } => true,
            Action::Free => {
                self.cursor >= self.guard_broken_until
                    && self.brain.as_ref().is_some_and(|brain| brain.guards(data))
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
