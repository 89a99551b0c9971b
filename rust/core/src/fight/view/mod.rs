//! What a game can ask about any fighter.

mod clip_names;
mod pose;
mod threat;

pub use clip_names::*;
use glam::{Vec2, Vec3};
pub use pose::*;
pub use threat::*;

use crate::base::{FighterId, Id, Micros};
use crate::data::{Library, Rules};
use crate::fight::{
    Action, ActiveMove, Battle, Fighter, FighterState, MoveKind, Phase, Pool, Presence, Setup,
    WeightClass,
};

/// A fighter as it is now.
#[derive(Clone, Copy)]
pub struct FighterView<'a> {
    pub(crate) battle: &'a Battle,
    pub(crate) id: FighterId,
    pub(crate) fighter: &'a Fighter,
    pub(crate) data: &'a Library,
}

/// A move, a dodge or a guard tap in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline<'a> {
    /// The move's id, or "dodge" or "guard".
    pub move_id: &'a str,
    /// The part that it is in.
    pub phase: Phase,
    /// The time since it started.
    pub elapsed: Micros,
    /// The length of its windup, any charge included.
    pub windup: Micros,
    /// The length of its active part: for a dodge the invulnerability, for a guard the parry.
    pub active: Micros,
    /// The length of its recovery.
    pub recovery: Micros,
    /// How full its charge is, from 0 to 1.
    pub charge: f32,
}

impl<'a> FighterView<'a> {
    /// Its handle.
    pub fn id(&self) -> FighterId {
        self.id
    }

    /// What the designer has set.
    #[inline]
    pub fn setup(&self) -> &'a Setup {
        &self.fighter.setup
    }

    /// The data of its brain, or else of its book.
    pub fn rules(&self) -> &'a Rules {
        self.data.rules(self.fighter.rules)
    }

    /// Its team.
    pub fn team(&self) -> i32 {
        self.fighter.team
    }

    /// Whether it takes part.
    pub fn presence(&self) -> Presence {
        self.fighter.presence
    }

    /// The world that it is in.
    pub fn world(&self) -> u32 {
        self.fighter.world
    }

    /// How hard it is to move.
    pub fn weight(&self) -> WeightClass {
        self.fighter.weight
    }

    /// The size of its body.
    pub fn radius(&self) -> f32 {
        self.fighter.radius
    }

    /// Its full speed.
    pub fn speed(&self) -> f32 {
        self.fighter.speed
    }

    /// How much it has in a pool.
    pub fn amount(&self, pool: Pool) -> f64 {
        self.fighter.stats[pool].now
    }

    /// How much a pool holds.
    pub fn most(&self, pool: Pool) -> f64 {
        self.fighter.stats[pool].most
    }

    /// Whether it lives.
    pub fn is_alive(&self) -> bool {
        self.fighter.is_alive()
    }

    /// Whether so much damage would kill it.
    pub fn would_die_of(&self, damage: f64) -> bool {
        self.fighter.is_mortal() && self.fighter.stats[Pool::Health].is_emptied_by(damage)
    }

    /// Whether a plain hit would pass through it now.
    pub fn is_invulnerable(&self) -> bool {
        self.fighter.is_invulnerable(self.data)
    }

    /// The point on the ground under it.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.fighter.position
    }

    /// How far above the ground it is.
    pub fn height(&self) -> f32 {
        self.fighter.height.max(0.0)
    }

    /// Where its feet are. Over a pit they may be below its position.
    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.fighter.position + Vec3::Y * self.fighter.height
    }

    /// How tall it is.
    pub fn body_height(&self) -> f32 {
        self.fighter.body_height(self.data)
    }

    /// Whether its controller walks it, so that its velocity is only what the fight adds.
    pub fn is_walked_by_controller(&self) -> bool {
        self.fighter.is_walked_by_controller()
    }

    /// Whether a hit is holding it still.
    pub fn is_hit_stopped(&self) -> bool {
        self.fighter.clock.is_held(self.battle.now())
    }

    /// The way that it faces.
    #[inline]
    pub fn facing(&self) -> Vec2 {
        self.fighter.facing
    }

    /// Where it wants to walk.
    pub fn heading(&self) -> Vec2 {
        self.fighter.heading
    }

    /// How fast it tried to move in the last step, lunges and knockback included.
    pub fn velocity(&self) -> Vec2 {
        self.fighter.velocity
    }

    /// The living fighters of hostile teams within `range`, nearest first.
    pub fn foes(&self, range: f32) -> Vec<FighterId> {
        let foes = self
            .battle
            .fighters()
            .filter(|foe| self.battle.teams.is_foe(foe.fighter, self.fighter.side()));
        let foes = foes.map(|foe| (foe.fighter.spot().distance(self.fighter.spot()), foe.id));
        let mut foes: Vec<_> = foes.filter(|(distance, _)| *distance <= range).collect();
        foes.sort_by(|a, b| a.0.total_cmp(&b.0));
        foes.into_iter().map(|(_, id)| id).collect()
    }

    /// What it is doing.
    pub fn state(&self) -> FighterState {
        match &self.fighter.action {
            Action::Free if self.fighter.flight.is_some() => FighterState::Air,
            Action::Free if self.fighter.heading != Vec2::ZERO => FighterState::Run,
            Action::Free if self.fighter.is_guarding(self.data) => FighterState::Guard,
            Action::Free => FighterState::Idle,
            Action::Move(it) if it.phase == Phase::Charge => FighterState::Charge,
            Action::Move(it) => match it.kind {
                MoveKind::Attack => FighterState::Attack,
                MoveKind::Dodge => FighterState::Dodge,
                MoveKind::Jump => FighterState::Air,
                MoveKind::Guard => FighterState::Guard,
                MoveKind::Parry => FighterState::Parry,
            },
            Action::Hitstun(_) => FighterState::Stagger,
            Action::Dead(_) => FighterState::Dead,
        }
    }

    /// Its move, dodge or guard tap.
    pub fn timeline(&self) -> Option<Timeline<'a>> {
        let now = self.fighter.cursor;
        // A guard that is held is past its timeline, and a parry is an answer rather than a move.
        let is_over = |it: &&ActiveMove| match it.kind {
            MoveKind::Guard => now >= it.ends_at(),
            kind => kind == MoveKind::Parry && it.is_stock(),
        };
        let it = self.fighter.active_move().filter(|it| !is_over(it))?;
        let elapsed = now - it.started;
        let charging = it.full_charge.filter(|_| it.phase == Phase::Charge);
        Some(Timeline {
            move_id: &self.data.get(it.move_use.used).id,
            phase: it.phase,
            elapsed,
            windup: if charging.is_some() { elapsed } else { it.windup },
            active: it.active,
            recovery: it.recovery,
            charge: charging.map_or(0.0, |full| (now - it.active_at()).share_of(full)),
        })
    }

    /// How many stacks it has of a timed effect.
    pub fn stacks(&self, effect: &str) -> u8 {
        let found = self.fighter.effects.iter().find(|it| self.data.get(it.effect).id == effect);
        found.map_or(0, |it| it.stacks)
    }

    /// Its timed effects, each with the time that it has left.
    pub fn effects(&self) -> impl Iterator<Item = (&'a Id, Micros)> + use<'a> {
        let (data, age) = (self.data, self.fighter.clock.age(self.battle.now()));
        let effects = self.fighter.effects.iter();
        effects.map(move |it| (&data.get(it.effect).id, it.ends_at(data) - age))
    }
}
