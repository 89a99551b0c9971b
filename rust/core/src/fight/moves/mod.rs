//! Moves as data, and the reactions that they cause.

mod aim;
mod air;
mod data;
mod delivery;
mod four_way;
mod motion;
mod start;
mod stock;
mod timeline;
mod timing;
mod windows;

use std::collections::BTreeMap;

pub(crate) use air::Hover;
pub(crate) use data::*;
pub use delivery::*;
pub(crate) use four_way::axis;
pub(crate) use motion::LUNGE_GAP;
use serde::{Deserialize, Serialize};
pub(crate) use start::*;
pub(crate) use stock::*;
use strum::IntoStaticStr;
pub(crate) use timeline::*;
pub use timing::*;
pub use windows::*;

use crate::base::{Id, Micros};
use crate::data::schema::Describe;
use crate::data::{each_once, one};
use crate::fight::stat_map;

/// A windup, an active part and a recovery. Lengths are in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Move {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads, for a special or a form.
    pub name: String,
    /// Its animation, if that isn't named as the move is.
    pub clip: Option<Id>,
    /// Whether it is an attack, or a way to move or defend.
    pub kind: MoveKind,

    /// The time before the active part when a player uses it.
    #[edit(group = "Timing")]
    pub windup: Micros,
    /// The time before the active part when an enemy uses it, if that isn't its windup. Difficulty
    /// scales this.
    #[edit(start = 0.8)]
    pub telegraph: Option<Micros>,
    /// How long it can hit.
    pub active: Micros,
    /// The time after the active part.
    pub recovery: Micros,
    /// Whether those three come from its clip instead, when the fighter has that clip.
    pub timed_by_clip: bool,
    /// How far into the recovery another attack or the guard may start.
    pub cancel_after: Micros,
    /// Whether a dodge or a jump may cut the recovery short.
    pub evade_cancels: bool,
    /// What may cut it short, and when. With any, these replace the two settings above.
    pub cancels: Vec<Cancel>,

    /// When it is invulnerable, guarding, parrying or armoured.
    #[edit(group = "Defence")]
    pub windows: Vec<Window>,
    /// The move that follows by itself when it parries.
    #[edit(id = "moves")]
    pub counter: Option<Id>,

    /// How it reaches its victims.
    #[edit(group = "Blow")]
    pub delivery: Delivery,
    /// How far a swing or a shot points up: 90 is straight up, and -90 straight down.
    #[edit(kind = PITCH)]
    pub pitch: f32,
    /// The damage of each hit.
    #[edit(start = 30)]
    pub damage: f64,
    /// Adds each of these stats of the attacker's, times its factor, to the damage.
    #[serde(deserialize_with = "each_once")]
    #[edit(kind = stat_map("factor"))]
    pub scales: BTreeMap<Id, f64>,
    /// The poise damage of each hit, if that isn't the same as `damage`.
    #[edit(start = 30)]
    pub poise: Option<f64>,
    /// How many times a swing hits each foe, spread evenly over the active part.
    #[edit(kind = COUNT)]
    pub hits: u8,
    /// Which reaction it causes.
    pub weight: Weight,
    /// How far it pushes a victim that it staggers.
    #[edit(kind = METRES)]
    pub knockback: f32,
    /// How long a hit holds the attacker and the victim.
    pub hit_stop: Micros,
    /// Whether it ignores guards and parries.
    pub unblockable: bool,
    /// Whether hits take no poise from the fighter until its recovery.
    pub unstoppable: bool,

    /// Its cost in stamina.
    #[edit(group = "Cost")]
    pub stamina: f64,
    /// Its cost in mana.
    pub mana: f64,
    /// Its cost when cast as a special. A finisher pays none.
    pub special_points: f64,

    /// What it takes from any other stats. A negative cost is a gain. Enemies pay these too.
    #[serde(deserialize_with = "each_once")]
    #[edit(kind = stat_map("amount"))]
    pub costs: BTreeMap<Id, f64>,
    /// How long after it starts it can be used again.
    pub cooldown: Micros,
    /// How far it carries the fighter forward. Negative springs back.
    #[edit(group = "Motion", kind = ADVANCE)]
    pub advance: f32,
    /// Ends the advance this far past the target, when that is sooner.
    #[edit(kind = METRES)]
    pub overrun: Option<f32>,
    /// The share of its speed at which a player can go on walking.
    #[edit(kind = SHARE)]
    pub walk_speed: f32,
    /// Whether the advance goes through foes, and ends in a stagger at a wall.
    pub rushes: bool,
    /// The upward speed that it gives the fighter as it becomes active.
    #[edit(kind = SPEED)]
    pub lift: f32,
    /// Whether the windup rises and dives, to strike on landing.
    pub plunges: bool,
    /// The upward speed that the fighter gets from striking something while in the air.
    #[edit(kind = SPEED)]
    pub bounce: f32,
    /// Whether the fighter keeps its height until the recovery, as in an air dash.
    pub floats: bool,

    /// Makes it a form of this lineage.
    #[edit(group = "Form", id = "lineages")]
    pub lineage: Option<Id>,
    /// Whether the form is a boss's ultimate.
    pub ultimate: bool,

    /// Makes it elemental.
    #[edit(group = "Tactics", id = "elements")]
    pub element: Option<Id>,
    /// Its attack flags, which tilt the odds of rolled reactions.
    #[edit(id = "attack_flags")]
    pub flags: Vec<Id>,
    /// Applied to each victim that it gets through to.
    #[edit(id = "effects")]
    pub effect: Option<Id>,
    /// The mana that each hit takes from its victim.
    pub mana_damage: f64,
    /// Words for the conditions of modifiers to know it by, such as bow.
    pub tags: Vec<Id>,
    /// Anything of your own, such as a sound's path. Only your scripts read it.
    #[serde(deserialize_with = "each_once")]
    #[edit(group = "Yours", kind = pair(half("name", Kind::Text), half("value", Kind::Any)))]
    pub meta: BTreeMap<Id, ron::Value>,
}

impl Default for Move {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            clip: None,
            kind: MoveKind::Attack,
            windup: Micros::from_millis(150),
            telegraph: None,
            active: Micros::from_millis(100),
            recovery: Micros::from_millis(300),
            timed_by_clip: false,
            cancel_after: Micros::from_millis(60),
            evade_cancels: true,
            cancels: Vec::new(),
            windows: Vec::new(),
            counter: None,
            pitch: 0.0,
            stamina: 0.0,
            mana: 0.0,
            special_points: 0.0,
            delivery: Delivery::Swing(Shape::Arc { reach: 2.0, degrees: 120.0 }),
            damage: 0.0,
            poise: None,
            hits: 1,
            weight: Weight::Light,
            knockback: 0.3,
            hit_stop: Micros::from_millis(50),
            unblockable: false,
            unstoppable: false,
            advance: 0.0,
            overrun: None,
            walk_speed: 0.0,
            rushes: false,
            lift: 0.0,
            plunges: false,
            bounce: 0.0,
            floats: false,
            lineage: None,
            ultimate: false,
            element: None,
            flags: Vec::new(),
            effect: None,
            mana_damage: 0.0,
            tags: Vec::new(),
            scales: BTreeMap::new(),
            costs: BTreeMap::new(),
            cooldown: Micros::ZERO,
            meta: BTreeMap::new(),
        }
    }
}

impl Move {
    /// The name of its animation.
    pub fn clip(&self) -> &Id {
        self.clip.as_ref().unwrap_or(&self.id)
    }

    /// Whether it can hurt or stagger someone.
    pub fn is_harmful(&self) -> bool {
        let reaches_foes = !matches!(self.delivery, Delivery::Heal(_) | Delivery::Gesture);
        let hurts = self.damage > 0.0 || self.poise_damage() > 0.0 || self.mana_damage > 0.0;
        reaches_foes && (hurts || !self.scales.is_empty() || self.effect.is_some())
    }

    /// The time before its active part when an enemy uses it, at normal difficulty.
    pub fn enemy_windup(&self) -> Micros {
        self.telegraph.unwrap_or(self.windup)
    }

    /// Whether silence stops it: it costs mana, or any stat but stamina.
    pub(crate) fn is_spell(&self) -> bool {
        self.mana > 0.0 || self.costs.iter().any(|(stat, cost)| *cost > 0.0 && stat != "stamina")
    }

    /// The farthest that it reaches from where it starts.
    pub fn range(&self) -> f32 {
        self.advance.max(0.0)
            + match &self.delivery {
                Delivery::Swing(shape) => shape.reach(),
                Delivery::Shot(shot) => shot.range,
                Delivery::Zone(zone) => zone.range.max(zone.radius),
                Delivery::Heal(_) | Delivery::Gesture => 0.0,
            }
    }

    /// The range to start it from, with room for a step back.
    pub(crate) fn sure_range(&self) -> f32 {
        if self.is_harmful() { self.range() * 0.85 } else { f32::MAX }
    }

    pub(crate) fn poise_damage(&self) -> f64 {
        self.poise.unwrap_or(self.damage)
    }
}

/// What a move is for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MoveKind {
    /// It turns to a foe, and its advance stops at one.
    #[default]
    Attack,
    /// It goes the way that the fighter walks, and through foes. Rooting stops it.
    Dodge,
    /// It leaves the ground by its lift. Rooting stops it.
    Jump,
    /// It lasts for as long as its key is down. A broken guard stops it.
    Guard,
    /// It waits for a blow, for its own length. A broken guard stops it.
    Parry,
}

impl MoveKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Attack, Self::Dodge, Self::Jump, Self::Guard, Self::Parry];

    /// The kind in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub(crate) fn evades(self) -> bool {
        matches!(self, Self::Dodge | Self::Jump)
    }

    pub(crate) fn guards(self) -> bool {
        matches!(self, Self::Guard | Self::Parry)
    }
}

/// How hard a hit is, which picks the victim's reaction.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Weight {
    /// A flinch.
    #[default]
    Light,
    /// A knockback.
    Medium,
    /// A knockdown.
    Heavy,
}

impl Weight {
    /// The weight in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub(crate) fn reaction(self) -> &'static str {
        match self {
            Self::Light => "flinch",
            Self::Medium => "knockback",
            Self::Heavy => "knockdown",
        }
    }
}

/// A while in which a fighter can do nothing. Its clip is named as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reaction {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// Its length before any diminishing.
    #[edit(start = 0.5)]
    pub lasts: Micros,
    /// Multiplies the hit's knockback.
    #[serde(default = "one")]
    #[edit(kind = FACTOR)]
    pub push: f32,
}
