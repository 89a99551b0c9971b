//! Hazards as data: when they harm, and how much.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::base::{Id, Micros};
use crate::data::schema::Describe;
use crate::fight::Weight;

/// A kind of hazard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Hazard {
    /// The name that files and scenes know it by.
    pub id: Id,
    /// What the player reads.
    pub name: String,

    /// When it harms.
    #[edit(group = "Timing")]
    pub timing: Timing,
    /// How long a timed or triggered one shows itself before it harms.
    pub warning: Micros,
    /// How long it then harms.
    pub lasts: Micros,
    /// How long it then rests.
    pub rest: Micros,
    /// The least time between two hits on one fighter.
    pub every: Micros,

    /// Each hit's damage.
    #[edit(group = "The blow")]
    pub damage: f64,
    /// The poise that each hit costs.
    pub poise: f64,
    /// Which reaction it causes.
    pub weight: Weight,
    /// How far it throws a fighter that it staggers.
    #[edit(kind = METRES)]
    pub knockback: f32,
    /// Feet higher than this pass over it.
    #[edit(kind = METRES)]
    pub height: f32,
    /// Applied by each hit that lands.
    #[edit(id = "effects")]
    pub effect: Option<Id>,
}

impl Default for Hazard {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            timing: Timing::Always,
            warning: Micros::from_millis(800),
            lasts: Micros::from_millis(600),
            rest: Micros::from_millis(1500),
            every: Micros::from_millis(1000),
            damage: 20.0,
            poise: 100.0,
            weight: Weight::Light,
            knockback: 1.0,
            height: 2.0,
            effect: None,
        }
    }
}

/// When a hazard harms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// All the time.
    Always,
    /// It rests, warns and harms, round and round.
    Timed,
    /// It warns, harms and rests once for each trigger.
    Triggered,
    /// All the time, but only those who charge or are knocked into it.
    Impact,
}

impl Timing {
    /// The timing in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// What a hazard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum HazardState {
    /// It is disabled, or waits for a trigger.
    Idle,
    /// It is about to harm.
    Warning,
    /// It harms.
    Active,
    /// It is harmless for a time.
    Resting,
}

impl HazardState {
    /// The state in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
