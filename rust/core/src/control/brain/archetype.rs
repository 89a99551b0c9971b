//! Enemies as data: their figures, attack patterns and boss phases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::base::{Id, Micros};
use crate::data::schema::Describe;
use crate::data::{each_once, one};
use crate::fight::{Modifier, WeightClass, stat_map};

/// A kind of enemy. Lengths are in metres, between origins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Archetype {
    /// The name that files, scripts and saves know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Enemy")]
    pub name: String,
    /// Decides whether it has forms.
    pub rarity: Rarity,
    /// How many forms it has besides an ultimate: none, one for a captain, several for a boss.
    pub forms: u8,
    /// What killing it teaches.
    pub experience: u32,

    /// Its health.
    #[edit(group = "Body")]
    pub health: f64,
    /// The poise damage that staggers it. At 0, any hit does.
    pub poise: f64,
    /// What its guard draws on.
    pub stamina: f64,
    /// Whether it can be launched, and how far it is pushed.
    pub weight: WeightClass,
    /// The size of its body.
    #[edit(kind = METRES)]
    pub radius: f32,
    /// Metres a second.
    #[edit(kind = SPEED)]
    pub speed: f32,
    /// Degrees a second.
    #[edit(kind = TURN_SPEED)]
    pub turn_speed: f32,
    /// Whether it flies: over ledges and gaps, and up or down to its target.
    pub flies: bool,
    /// Armour that only the elements wear down.
    pub elemental_armor: Option<ElementalArmor>,

    /// The bases of its stats, where they aren't the data's.
    #[serde(deserialize_with = "each_once")]
    #[edit(group = "Stats", kind = stat_map("base"))]
    pub stats: BTreeMap<Id, f64>,
    /// Multiplies the damage that it takes from each of these elements. At 0 it is immune.
    #[serde(deserialize_with = "each_once")]
    #[edit(kind = pair(half("element", Kind::Id("elements")), half("factor", FACTOR)))]
    pub damage_taken: BTreeMap<Id, f64>,
    /// The tags and ids of effects that can't be applied to it.
    pub immunities: Vec<Id>,
    /// How near a foe is noticed.
    #[edit(group = "Mind", kind = METRES)]
    pub notices: f32,
    /// The whole angle ahead in which it notices one.
    #[edit(kind = DEGREES)]
    pub sight_degrees: f32,
    /// How far off it hears fighting, if that isn't three quarters of `notices`.
    #[edit(kind = METRES, start = 12)]
    pub hears: Option<f32>,
    /// How far its call to allies carries when it notices a foe, if that isn't half of `notices`.
    #[edit(kind = METRES, start = 8)]
    pub alarms: Option<f32>,
    /// How long it looks about where it last saw a foe.
    pub searches: Micros,
    /// How far away a foe is given up.
    #[edit(kind = METRES)]
    pub gives_up: f32,
    /// The distance that it keeps while it waits for a turn.
    #[edit(kind = METRES)]
    pub keeps: f32,
    /// What it does between attacks.
    pub resting: Resting,
    /// Whether it blocks from the front whenever it isn't attacking.
    pub guards: bool,
    /// Whether it waits while others attack its target.
    pub takes_turns: bool,

    /// Its attacks.
    #[edit(group = "Attacks")]
    #[edit(start_ron = r#"[(id: "attack", moves: ["bandit_slash"], rest: (1.2, 2.0))]"#)]
    pub patterns: Vec<Pattern>,
    /// A move that hits any foe who touches its body, with no telegraph.
    #[edit(id = "moves")]
    pub touch: Option<Id>,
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
            sight_degrees: 360.0,
            hears: None,
            alarms: None,
            searches: Micros::from_millis(4000),
            flies: false,
            touch: None,
            gives_up: 30.0,
            keeps: 3.6,
            resting: Resting::Circle,
            guards: false,
            takes_turns: true,
            elemental_armor: None,
            stats: BTreeMap::new(),
            damage_taken: BTreeMap::new(),
            immunities: Vec::new(),
            patterns: Vec::new(),
            phases: Vec::new(),
        }
    }
}

impl Archetype {
    pub(crate) fn starting_stat(&self, stat: &str) -> Option<f64> {
        self.stats
            .get(stat)
            .or_else(|| self.damage_taken.get(stat.strip_suffix("_taken")?))
            .copied()
    }

    pub(crate) fn gives_stats(&self) -> bool {
        !self.stats.is_empty() || !self.damage_taken.is_empty()
    }

    /// How far one hears that may have a range of its own for noticing.
    pub fn hears_with(&self, notices: Option<f32>) -> f32 {
        self.hears.unwrap_or(0.75 * notices.unwrap_or(self.notices))
    }

    /// The same, for its call.
    pub fn alarms_with(&self, notices: Option<f32>) -> f32 {
        self.alarms.unwrap_or(0.5 * notices.unwrap_or(self.notices))
    }

    /// Every move that it has by name.
    pub fn moves(&self) -> impl Iterator<Item = &Id> {
        self.patterns.iter().flat_map(|it| &it.moves).chain(&self.touch)
    }

    /// How far away a foe is given up by one that has a range of its own for noticing.
    pub fn gives_up_with(&self, notices: Option<f32>) -> f32 {
        self.gives_up.max(notices.map_or(0.0, |notices| notices * 1.5))
    }
}

/// The ladder that decides who has forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Rarity {
    /// No forms.
    Common,
    /// It may have one signature form.
    Captain,
    /// It may have a set of forms and an ultimate.
    Boss,
}

impl Rarity {
    /// The rarity in snake case.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

/// What an enemy does while it rests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum Resting {
    /// It neither moves nor turns.
    Stand,
    /// It circles slowly at the distance that it keeps.
    Circle,
    /// It runs to this distance and stays there.
    KeepAway(#[edit(label = "distance", kind = METRES, start = 7)] f32),
}

/// Moves made one after another, then a rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pattern {
    /// Its id within the archetype.
    #[edit(start = "attack")]
    pub id: Id,
    /// The moves, each with its own telegraph.
    #[serde(default)]
    #[edit(id = "moves", start_ron = r#"["bandit_slash"]"#)]
    pub moves: Vec<Id>,
    /// Adds one of the enemy's own forms after the moves.
    #[serde(default)]
    pub ends_with: Option<FormSlot>,
    /// The nearest and farthest that it starts from. Without it, within the first move's reach.
    #[serde(default)]
    #[edit(kind = pair(half("nearest", METRES).start(0), half("farthest", METRES).start(4)))]
    pub range: Option<(f32, f32)>,
    /// The shortest and longest rest after it.
    #[edit(kind = pair(half("shortest", SECONDS).start(1.2), half("longest", SECONDS).start(2.0)))]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum FormSlot {
    /// The next of its forms.
    Form,
    /// Its ultimate.
    Ultimate,
}

/// A stretch of a fight with its own mechanic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BossPhase {
    /// What the player reads.
    #[edit(start = "New Phase")]
    pub name: String,
    /// The share of health at which it starts.
    #[serde(default = "one")]
    #[edit(kind = SHARE)]
    pub below: f64,
    /// The patterns in use. Empty means all.
    #[serde(default)]
    #[edit(id = "patterns")]
    pub patterns: Vec<Id>,
    /// The pattern that it begins with.
    #[serde(default)]
    #[edit(id = "patterns")]
    pub opens_with: Option<Id>,
    /// Archetypes and counts that the scene is asked to spawn.
    #[serde(default)]
    #[edit(kind = pair(half("enemy", Kind::Id("enemies")), half("count", COUNT)))]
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

/// A suit of elemental armour, when whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ElementalArmor {
    /// What it is made of.
    #[edit(id = "elements")]
    pub element: Id,
    /// How much wear it takes.
    #[edit(start = 200)]
    pub amount: f64,
}

impl ElementalArmor {
    /// So much armour of an element.
    pub fn new(element: &str, amount: f64) -> Self {
        Self { element: element.into(), amount }
    }
}
