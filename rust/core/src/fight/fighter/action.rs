//! What a fighter is in the middle of: a move, hitstun or a jump.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strum::IntoStaticStr;

use crate::base::{FighterId, Id, Micros};
use crate::data::Ref;
use crate::fight::{Below, Move, MoveDamage, MoveKind, MoveModifiers, Reaction};

/// What a fighter is doing, as a game would show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FighterState {
    /// Standing.
    Idle,
    /// Walking or running.
    Run,
    /// Jumping or falling.
    Air,
    /// In a move.
    Attack,
    /// Holding a heavy attack.
    Charge,
    /// Rolling.
    Dodge,
    /// Guarding.
    Guard,
    /// Just after a parry.
    Parry,
    /// In any reaction.
    Stagger,
    /// Dead.
    Dead,
}

impl FighterState {
    /// The state in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// A part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Before it can hit. For an enemy, the telegraph.
    Windup,
    /// A heavy attack that is being held.
    Charge,
    /// While it can hit.
    Active,
    /// After it can hit.
    Recovery,
}

impl Phase {
    /// The phase in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Action {
    Free,
    Move(Box<ActiveMove>),
    Hitstun(Hitstun),
    Dead(Hitstun),
}

/// Being unable to act after a hit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hitstun {
    pub reaction: Ref<Reaction>,
    pub started: Micros,
    /// `None` lasts until the fighter lands.
    pub lasts: Option<Micros>,
    pub push: Vec2,
    pub pushed_at: Micros,
    /// Whether an effect holds it, and so ending that effect ends it.
    pub is_stun: bool,
}

impl Hitstun {
    pub fn ends_at(&self) -> Option<Micros> {
        self.lasts.map(|lasts| self.started + lasts)
    }
}

/// Why a move was started, where that changes what it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// Its fighter's controller chose it, and it finds its own target.
    Chosen,
    /// It is repeated automatically, and gives way to anything else.
    Basic,
    /// It carries out the order with this id.
    Ordered(Id),
    /// It only shows a reaction.
    Show,
}

/// One use of a move, as its hits and projectiles carry it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MoveUse {
    pub used: Ref<Move>,
    /// Unique in the battle.
    pub serial: u32,
    /// The combo that it finishes.
    pub combo: Option<Id>,
    /// The style that earns the experience.
    pub style: Option<Id>,
    pub aim: Option<FighterId>,
    pub purpose: Purpose,
    pub damage: MoveDamage,
    pub modifiers: MoveModifiers,
    pub on_beat: bool,
    pub earns_special_points: bool,
}

/// A move in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveMove {
    pub move_use: MoveUse,
    pub kind: MoveKind,
    pub phase: Phase,
    pub started: Micros,
    /// These three differ from the data's under difficulty, charging, short rushes and clips.
    pub windup: Micros,
    pub active: Micros,
    pub recovery: Micros,
    pub telegraphed: bool,
    /// A heavy attack whose key is still down.
    pub held: bool,
    pub charge_stage: u8,
    /// How long it must be held past its windup to be fully charged.
    pub full_charge: Option<Micros>,
    /// Played instead of the move's own clip.
    pub clip: Option<Id>,
    /// It came out of a charge, so its clip is already partly wound up.
    pub released: bool,
    pub advance_left: f32,
    /// Where its zone goes.
    pub mark: Vec3,
    /// Which of the move's hits is running, from 1, and whom that one has met.
    pub hit: u8,
    /// Between two hit windows it touches nobody.
    pub is_open: bool,
    /// The host opens and closes its hits.
    pub is_scripted: bool,
    pub victims: SmallVec<[FighterId; 16]>,
    pub start_height: f32,
    /// A guard that is raised again too soon doesn't parry.
    pub may_parry: bool,
    pub has_hit: bool,
    pub has_bounced: bool,
    /// Whether it holds the fighter up until its recovery.
    pub floats: bool,
}

impl ActiveMove {
    pub fn active_at(&self) -> Micros {
        self.started + self.windup
    }

    pub fn recovery_at(&self) -> Micros {
        self.active_at() + self.active
    }

    pub fn ends_at(&self) -> Micros {
        self.recovery_at() + self.recovery
    }

    /// Ends an enemy's advance just past a foe at this distance, if the move asks for that.
    pub fn plan_advance(&mut self, used: &Move, distance: Option<f32>) {
        if let (Some(overrun), Some(distance), true) = (used.overrun, distance, self.telegraphed) {
            self.advance_left = used.advance.min(distance + overrun);
            if used.rushes && used.advance > 0.0 {
                // A shorter rush is as fast as a full one.
                let share = f64::from(self.advance_left / used.advance);
                self.active = used.active.times(share).max(Micros(1));
            }
        }
    }

    /// The stock dodge, jump, guard and parry have events of their own, and not a move's.
    pub fn is_stock(&self) -> bool {
        self.move_use.used.is_unlisted()
    }

    pub fn is_telegraphing(&self) -> bool {
        self.telegraphed && self.phase == Phase::Windup
    }
}

/// An arc through the air. It is solved rather than stepped, so it is the same at any rate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(Rust, packed(4))]
pub(crate) struct Flight {
    pub since: Micros,
    pub from_height: f32,
    pub speed: f32,
    pub gravity: f32,
    pub below: Below,
    /// It comes of a launch or a lift, and so overrides a controller.
    pub is_thrown: bool,
}

impl Flight {
    /// No fall is faster, in metres a second.
    const TERMINAL_SPEED: f32 = 55.0;

    pub fn height(&self, at: Micros) -> f32 {
        let whole = (at - self.since).seconds_f32().max(0.0);
        let time = whole.min(((self.speed + Self::TERMINAL_SPEED) / self.gravity).max(0.0));
        let height = self.from_height + self.speed * time
            - self.gravity * time * time / 2.0
            - Self::TERMINAL_SPEED * (whole - time);
        if self.below == Below::Floor { height.max(0.0) } else { height }
    }

    pub fn top_at(&self) -> Micros {
        self.since + Micros::from_seconds(f64::from(self.speed / self.gravity))
    }

    /// When it comes down, if there is a floor for that.
    pub fn lands_at(&self) -> Option<Micros> {
        let squared = self.speed * self.speed + 2.0 * self.gravity * self.from_height;
        let falling = libm::sqrtf(squared.max(0.0));
        // From a great height, the last of the way is at the terminal speed.
        let beyond = (falling - Self::TERMINAL_SPEED).max(0.0);
        let time =
            (self.speed + falling + beyond * beyond / (2.0 * Self::TERMINAL_SPEED)) / self.gravity;
        (self.below == Below::Floor).then(|| self.since + Micros::from_seconds(f64::from(time)))
    }
}
