//! What a finisher sets off. An effect is a list of parts, so new ones need no code.

mod lasting;
mod parts;

pub(crate) use lasting::Lasting;
use serde::Deserialize;

use crate::{Id, Micros};

/// An effect. One with no parts only announces itself, for a script to act on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// Its id.
    pub id: Id,
    /// What floats over the victim.
    #[serde(default)]
    pub name: String,
    /// How long it stays on the target. Zero makes it instant.
    #[serde(default)]
    pub lasts: Micros,
    /// What applying it again does while it lasts.
    #[serde(default)]
    pub stacking: Stacking,
    /// What it does.
    #[serde(default)]
    pub parts: Vec<Part>,
}

impl Effect {
    /// How far from the target it reaches.
    pub fn radius(&self) -> f32 {
        let radius = |part: &Part| match part {
            Part::Splash { radius, .. } => *radius,
            _ => 0.0,
        };
        self.parts.iter().map(radius).fold(0.0, f32::max)
    }
}

/// What a lasting effect does when it is applied again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Stacking {
    /// Its time restarts, and the new damage adds to what is left.
    Add,
    /// Its time restarts, and the new damage replaces what is left.
    #[default]
    Restart,
    /// Nothing.
    Ignore,
}

/// One thing that an effect does. A `share` is of the blow's damage.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Part {
    /// Throws a light foe into the air.
    Launch {
        /// Upward, in metres a second.
        speed: f32,
    },
    /// Breaks the guard and empties stamina.
    BreakGuard,
    /// Costs poise.
    PoiseDamage {
        /// How much.
        amount: f64,
        /// Whether others than bosses are spared.
        #[serde(default)]
        bosses_only: bool,
    },
    /// Hurts in equal ticks while the effect lasts. A tick is not a blow.
    DamageOverTime {
        /// The total.
        share: f64,
        /// How many ticks.
        ticks: u8,
        /// Whether it may take the last point of health.
        #[serde(default)]
        lethal: bool,
    },
    /// Heals the attacker.
    HealAttacker {
        /// How much.
        share: f64,
    },
    /// Strikes other foes around the target.
    Splash {
        /// The blow to each.
        share: f64,
        /// From the target's origin to theirs.
        radius: f32,
        /// Only so many of the nearest.
        #[serde(default)]
        nearest: Option<u16>,
    },
    /// Changes one of the target's stats while the effect lasts.
    Modify(Modifier),
}

/// A factor on a stat. Effects and boss phases share it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Modifier {
    /// What changes.
    pub stat: Stat,
    /// The factor.
    pub times: f64,
}

/// What a modifier can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// The damage of the fighter's moves.
    DamageDealt,
    /// The damage of blows on the fighter.
    DamageTaken,
    /// How fast it walks.
    Speed,
}
