//! Errors: calls that were wrong, as opposed to refused in the course of play.

use std::ops::RangeInclusive;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data has no such entry.
    #[error("unknown {kind} \"{id}\"{advice}")]
    UnknownId {
        /// What was looked for, such as "combo".
        kind: &'static str,
        /// The id as given.
        id: String,
        /// Names the nearest valid id, if there is one.
        advice: String,
    },
    /// A number is NaN or outside its range.
    #[error("{what} must be from {least} to {most}, not {value}")]
    OutOfRange {
        /// What the number is for.
        what: &'static str,
        /// The number as given.
        value: f64,
        /// The least that is allowed.
        least: f64,
        /// The most that is allowed.
        most: f64,
    },
    /// A pattern of keys can't be read.
    #[error("bad keys \"{text}\": {cause}")]
    BadKeys {
        /// The pattern as given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// An enemy was told to use a move that the rules of reading forbid it.
    #[error("{0}")]
    UnfairAttack(String),
    /// The fighter has left the battle, or was never in it.
    #[error("the fighter is not in this battle")]
    NoSuchFighter,
    /// The battle was resumed, but had not stopped.
    #[error("no hit is waiting for an answer")]
    NoPendingHit,
    /// A pool's amount was given a base or a modifier.
    #[error("\"{0}\" is an amount that is spent and regained: use \"max_{0}\"")]
    IsAnAmount(crate::base::Id),
    /// A team was set against itself.
    #[error("a team is always its own ally; turn friendly fire on, or give them a team each")]
    SameTeam,
    /// The call needs a fighter that has a brain.
    #[error("the fighter has no brain")]
    NoBrain,
    /// One fighter is inside a sealed place, and the other is not.
    #[error("the two fighters are on different sides of a sealed boundary")]
    Sealed,
    /// The place has left the battle, or is of another kind.
    #[error("there is no such place in this battle")]
    NoSuchPlace,
    /// The call needs a fighter that locks on.
    #[error("the fighter does not lock on")]
    NoLockOn,
    /// The call needs a fighter that reacts by dice.
    #[error("the fighter has no rolled reactions")]
    NoRolls,
    /// The effect is passive and has no length, so applying it would do nothing.
    #[error("the effect \"{0}\" is only worn: list it under `passives`, or give it `lasts`")]
    OnlyWorn(super::Id),
    /// All the effect's parts happen as it is applied, so wearing it would do nothing.
    #[error("the effect \"{0}\" does nothing when worn: apply it, or set it off with `On`")]
    NotWearable(super::Id),
}

/// The most of any amount. Products of several such amounts stay finite.
pub const MOST: f64 = 1e9;

impl Error {
    /// An id that names nothing, with advice from the valid ones.
    pub fn unknown<'a>(
        kind: &'static str,
        id: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::UnknownId { kind, id: id.to_owned(), advice: advice(id, valid) }
    }

    /// Passes `value` through if it lies in `range`.
    pub fn check_range(
        what: &'static str,
        value: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Self> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(Self::OutOfRange { what, value, least: *range.start(), most: *range.end() })
    }

    pub(crate) fn check_position(position: glam::Vec3) -> Result<(), Self> {
        // Past this, single precision can't tell a step from standing still.
        let check = |part: f32| Self::check_range("a position", part.into(), -1e7..=1e7).map(drop);
        position.to_array().into_iter().try_for_each(check)
    }

    pub(crate) fn check_amount(what: &'static str, value: f64) -> Result<f64, Self> {
        Self::check_range(what, value, 0.0..=MOST)
    }
}

/// The end of a message about a misspelt name: the nearest valid one, or a few of them.
pub(crate) fn advice<'a>(found: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 8;
    let found: String = found.chars().take(64).collect::<String>().to_lowercase();
    let mut seen = std::collections::HashSet::new();
    let valid: Vec<&str> = valid.into_iter().filter(|name| seen.insert(*name)).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&found, &name.to_lowercase());
    let scored = valid.iter().rev().map(|name| (likeness(name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.75 => format!("; did you mean \"{name}\"?"),
        Some(_) if valid.len() <= LISTED => format!("; expected one of {}", valid.join(", ")),
        Some(_) => format!("; expected one of {}, ...", valid[..LISTED].join(", ")),
        None => String::new(),
    }
}
