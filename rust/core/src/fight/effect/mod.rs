//! Effects: statuses, buffs and passives. An effect is a list of parts, so new ones need no code.

mod ability;
mod active;
mod condition;
mod control;
mod data;
mod hits;
mod parts;
mod passives;
mod scripts;
mod splash;
mod summary;
mod triggers;

pub use ability::*;
pub(crate) use active::*;
pub use condition::*;
pub(crate) use data::*;
pub(crate) use passives::*;
use serde::{Deserialize, Serialize};
pub(crate) use splash::*;
pub use triggers::*;

use super::Modifier;
use crate::base::{Error, Id, Micros};
use crate::data::schema::Describe;
use crate::data::{Rules, id_or_word, one};

/// An effect. One with no parts only announces itself, for a script to act on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What floats over the victim.
    #[serde(default)]
    pub name: String,
    /// What the combo book says that it does. Without it, the book puts its parts in words.
    #[serde(default)]
    pub text: String,
    /// How long it stays on the target. Zero makes it instant.
    #[serde(default)]
    pub lasts: Micros,
    /// What applying it again does while it lasts.
    #[serde(default)]
    pub stacking: Stacking,
    /// How many times it can pile up. Each stack counts for its modifiers and its amounts.
    #[serde(default = "one")]
    #[edit(kind = COUNT)]
    pub max_stacks: u8,
    /// Makes the parts that happen once happen after each so long instead, while it lasts.
    #[serde(default)]
    #[edit(start = 1)]
    pub period: Option<Micros>,
    /// Words for immunities and `Cleanse` to know it by, such as poison.
    #[serde(default)]
    pub tags: Vec<Id>,
    /// Whether it is an ailment. Applying one to a foe earns morale, and `Cure` ends it.
    #[serde(default)]
    pub harmful: bool,
    /// Whether it is meant to be worn, and so needs no length.
    #[serde(default)]
    pub passive: bool,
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

    /// Whether it has this tag, or this id.
    pub fn is_tagged(&self, tag: &str) -> bool {
        self.id == tag || self.tags.iter().any(|it| it == tag)
    }

    pub(crate) fn is_only_worn(&self) -> bool {
        self.passive && self.lasts == Micros::ZERO
    }

    pub(crate) fn check_applicable(&self) -> Result<(), Error> {
        if self.is_only_worn() { Err(Error::OnlyWorn(self.id.clone())) } else { Ok(()) }
    }

    /// One with no parts can be worn as a mark, for conditions to ask about.
    pub(crate) fn check_wearable(&self) -> Result<(), Error> {
        let works = self.parts.is_empty() || self.parts.iter().any(Part::stands);
        if works { Ok(()) } else { Err(Error::NotWearable(self.id.clone())) }
    }
}

/// What a timed effect does when it is applied again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe)]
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

/// One thing that an effect does. A `share` is of the hit's damage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Part {
    /// Throws a light foe into the air.
    Launch {
        /// Upward, in metres a second.
        #[edit(kind = SPEED, start = 7)]
        speed: f32,
    },
    /// Breaks the guard and empties stamina.
    BreakGuard,
    /// Costs poise.
    PoiseDamage {
        /// How much.
        #[edit(start = 50)]
        amount: f64,
        /// Whether others than bosses are spared.
        #[serde(default)]
        bosses_only: bool,
    },
    /// Hurts in equal ticks while the effect lasts. A tick is not a hit.
    DamageOverTime {
        /// The total.
        #[edit(kind = FACTOR, start = 0.5)]
        share: f64,
        /// How many ticks.
        #[edit(kind = COUNT, start = 4)]
        ticks: u8,
        /// Whether it may take the last point of health.
        #[serde(default)]
        lethal: bool,
    },
    /// Heals the attacker.
    HealAttacker {
        /// How much.
        #[edit(kind = FACTOR, start = 0.5)]
        share: f64,
    },
    /// Strikes other foes around the target.
    Splash {
        /// The hit to each.
        #[edit(kind = FACTOR, start = 0.5)]
        share: f64,
        /// From the target's origin to theirs.
        #[edit(kind = METRES, start = 3)]
        radius: f32,
        /// Only so many of the nearest.
        #[serde(default)]
        #[edit(kind = COUNT, start = 3)]
        nearest: Option<u16>,
    },
    /// Changes one of the target's stats while the effect lasts.
    Modify(Modifier),
    /// Heals the target.
    Heal {
        /// How much.
        #[edit(start = 50)]
        amount: f64,
    },
    /// Lends an element to the target's physical moves while the effect lasts.
    Imbue(#[edit(label = "element", id = "elements")] Id),
    /// Changes one of the target's stats while the effect lasts and the conditions hold.
    ModifyIf {
        /// What changes.
        #[serde(deserialize_with = "id_or_word")]
        #[edit(id = "stats", start = "damage_dealt")]
        stat: Id,
        /// Added to its base.
        #[serde(default)]
        #[edit(kind = SIGNED)]
        add: f64,
        /// Multiplies the sum.
        #[serde(default = "one")]
        #[edit(kind = FACTOR, start = 1.25)]
        times: f64,
        /// All of these must hold.
        #[serde(default)]
        when: Vec<Condition>,
        /// None of these may hold.
        #[serde(default)]
        unless: Vec<Condition>,
    },
    /// Lets the target do something while the effect lasts.
    Grant {
        /// What.
        knack: Ability,
        /// All of these must hold.
        #[serde(default)]
        when: Vec<Condition>,
        /// None of these may hold.
        #[serde(default)]
        unless: Vec<Condition>,
    },
    /// Puts another move in the place of one that a key starts, while the effect lasts.
    Swap {
        /// The weapon's or the combo's move.
        #[edit(id = "moves")]
        from: Id,
        /// What starts instead.
        #[edit(id = "moves")]
        to: Id,
        /// All of these must hold.
        #[serde(default)]
        when: Vec<Condition>,
        /// None of these may hold.
        #[serde(default)]
        unless: Vec<Condition>,
    },
    /// Waits, while the effect lasts, for something to happen to the target.
    On(Trigger),
    /// Strikes the target. No guard stops it.
    Hurt {
        /// How hard, as a share of the hit.
        #[edit(kind = FACTOR, start = 0.5)]
        share: f64,
    },
    /// Adds to one of the target's pools or stats, or takes from it.
    Restore {
        /// Which.
        #[serde(deserialize_with = "id_or_word")]
        #[edit(id = "stats", start = "stamina")]
        pool: Id,
        /// How much.
        #[edit(kind = SIGNED, start = 30)]
        amount: f64,
    },
    /// Ends the target's harmful effects.
    Cure,
    /// Staggers any but a boss, whatever its poise. Staggers in a row diminish as usual.
    Stagger {
        /// Into which reaction.
        #[edit(id = "reactions")]
        reaction: Id,
        /// How far from the attacker it is thrown. Negative drags it nearer.
        #[serde(default)]
        #[edit(kind = ADVANCE)]
        push: f32,
    },
    /// Lets this move's shot go from the attacker, or lays its zone under the target.
    Release(#[edit(label = "move", id = "moves", start = "wind_blade")] Id),
    /// Takes health. Like a tick, that is no hit: only the factor for its element changes it.
    Damage {
        /// How much.
        #[edit(start = 5)]
        amount: f64,
        /// Its element, unless it is physical.
        #[serde(default)]
        #[edit(id = "elements")]
        element: Option<Id>,
        /// Whether it can kill. If not, it stops at 1 health.
        #[serde(default = "yes")]
        lethal: bool,
    },
    /// Keeps effects with this tag or id off the target while the effect lasts.
    Immune(#[edit(label = "tag", start = "bleed")] Id),
    /// Ends the target's effects that have this tag or id.
    Cleanse(#[edit(label = "tag", start = "bleed")] Id),
    /// Interrupts the target, which can do nothing while the effect lasts.
    Stun,
    /// Keeps the target from walking, lunging, dodging and jumping while the effect lasts.
    Root,
    /// Keeps the target from specials, and from moves that cost more than stamina, while the effect
    /// lasts.
    Silence,
    /// Calls the function of this name in the script of a BattleEffects node, with the attacker,
    /// the target and the hit's damage.
    Script(#[edit(label = "function", start = "my_part")] Id),
}

impl Part {
    /// Whether it works for as long as the fighter has the effect, worn or applied.
    pub(crate) fn stands(&self) -> bool {
        use Part::*;
        matches!(self, Modify(_) | ModifyIf { .. } | Imbue(_) | Grant { .. } | Swap { .. } | On(_))
            || matches!(self, Immune(_) | Root | Silence)
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let lists = match self {
            Self::ModifyIf { when, unless, .. }
            | Self::Grant { when, unless, .. }
            | Self::Swap { when, unless, .. }
            | Self::On(Trigger { when, unless, .. }) => Some([when, unless]),
            _ => None,
        };
        lists.into_iter().flatten().flatten()
    }

    /// How much is known when its conditions are asked.
    pub(crate) fn scope(&self, rules: &Rules) -> Scope {
        match self {
            Self::ModifyIf { stat, .. } => rules.scope_of(stat),
            Self::Grant { knack, .. } => knack.scope(),
            Self::On(trigger) => trigger.event.scope(),
            _ => Scope::Wearer,
        }
    }
}

fn yes() -> bool {
    true
}
