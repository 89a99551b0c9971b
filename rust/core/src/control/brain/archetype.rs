use serde::Deserialize;

use crate::base::{Id, Micros};
use crate::data::one;
use crate::fight::{Modifier, WeightClass};
use crate::rules::armor::ElementalArmor;

/// A kind of enemy. Lengths are in metres, between origins.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Archetype {
    /// Its id.
    pub id: Id,
    /// What the player reads.
    pub name: String,
    /// Decides whether it has forms.
    pub rarity: Rarity,
    /// How many forms it has besides an ultimate: none, one for a captain, several for a boss.
    pub forms: u8,
    /// Its health.
    pub health: f64,
    /// The poise damage that staggers it. At 0, any hit does.
    pub poise: f64,
    /// What its guard draws on.
    pub stamina: f64,
    /// Whether it can be launched, and how far it is pushed.
    pub weight: WeightClass,
    /// The size of its body.
    pub radius: f32,
    /// Metres a second.
    pub speed: f32,
    /// Degrees a second.
    pub turn_speed: f32,
    /// What killing it teaches.
    pub experience: u32,
    /// How near a foe is noticed.
    pub notices: f32,
    /// How far away a foe is given up.
    pub gives_up: f32,
    /// The distance that it keeps while it waits for a turn.
    pub keeps: f32,
    /// What it does between attacks.
    pub resting: Resting,
    /// Whether it blocks from the front whenever it isn't attacking.
    pub guards: bool,
    /// Whether it waits while others attack its target.
    pub takes_turns: bool,
    /// Armour that only the elements wear down.
    pub elemental_armor: Option<ElementalArmor>,
    /// Its attacks.
    pub patterns: Vec<Pattern>,
    /// What changes as its health falls. The first starts at full health.
    pub phases: Vec<BossPhase>,
}

impl Default for Archetype {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            rarity: Rarity::Common,
            forms: 0,
            health: 100.0,
            poise: 50.0,
            stamina: 100.0,
            weight: WeightClass::Light,
            radius: 0.45,
            speed: 3.5,
            turn_speed: 360.0,
            experience: 20,
            notices: 16.0,
            gives_up: 30.0,
            keeps: 3.6,
            resting: Resting::Circle,
            guards: false,
            takes_turns: true,
            elemental_armor: None,
            patterns: Vec::new(),
            phases: Vec::new(),
        }
    }
}

impl Archetype {
    /// How far away a foe is given up by one that has a range of its own for noticing.
    pub fn gives_up_with(&self, notices: Option<f32>) -> f32 {
        self.gives_up.max(notices.map_or(0.0, |notices| notices * 1.5))
    }
}

/// The ladder that decides who has forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Rarity {
    /// No forms.
    Common,
    /// One signature form.
    Captain,
    /// A set of forms and an ultimate.
    Boss,
}

impl Rarity {
    /// The rarity in snake case.
    pub fn id(self) -> &'static str {
        ["common", "captain", "boss"][self as usize]
    }
}

/// What an enemy does while it rests.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub enum Resting {
    /// It neither moves nor turns.
    Stand,
    /// It circles slowly at the distance that it keeps.
    Circle,
    /// It runs to this distance and stays there.
    KeepAway(f32),
}

/// Moves made one after another, then a rest.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pattern {
    /// Its id within the archetype.
    pub id: Id,
    /// The moves, each with its own telegraph.
    #[serde(default)]
    pub moves: Vec<Id>,
    /// Adds one of the enemy's own forms after the moves.
    #[serde(default)]
    pub ends_with: Option<FormSlot>,
    /// The nearest and farthest that it starts from. Without it, within the first move's reach.
    #[serde(default)]
    pub range: Option<(f32, f32)>,
    /// The shortest and longest rest after it.
    pub rest: (Micros, Micros),
    /// How often it is picked against the others.
    #[serde(default = "one")]
    pub chance: f64,
    /// Whether it is picked only when the target is already in range.
    #[serde(default)]
    pub only_in_range: bool,
    /// Whether it starts even with a wall in the way.
    #[serde(default)]
    pub reckless: bool,
}

/// A place in a pattern for a form that the enemy's identity picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum FormSlot {
    /// The next of its forms.
    Form,
    /// Its ultimate.
    Ultimate,
}

/// A stretch of a fight with its own mechanic.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BossPhase {
    /// What the player reads.
    pub name: String,
    /// The share of health at which it starts.
    #[serde(default = "one")]
    pub below: f64,
    /// The patterns in use. Empty means all.
    #[serde(default)]
    pub patterns: Vec<Id>,
    /// The pattern that it begins with.
    #[serde(default)]
    pub opens_with: Option<Id>,
    /// Archetypes and counts that the scene is asked to spawn.
    #[serde(default)]
    pub calls: Vec<(Id, u8)>,
    /// Replaces the archetype's `guards`.
    #[serde(default)]
    pub guards: Option<bool>,
    /// Replaces the archetype's `resting`.
    #[serde(default)]
    pub resting: Option<Resting>,
    /// Changes its stats.
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
}

/// A style as forms see it: a link in the cycle.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lineage {
    /// The style's id.
    pub id: Id,
    /// The lineage that this one beats.
    pub beats: Id,
    /// Why it does, in one line.
    pub reason: String,
    /// Red, green and blue, in sRGB.
    pub color: (u8, u8, u8),
    /// The id of its picture, if that isn't the lineage's own.
    #[serde(default)]
    pub glyph: Option<Id>,
}
