//! What a save holds of an adventure. Ids that the data lacks stay, in case it gets them back.

use std::collections::{BTreeMap, BTreeSet};

use riposte_core::data::each_once;
use riposte_core::{Id, MOST, SaveSection};
use serde::{Deserialize, Deserializer, Serialize, de};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct AdventureState {
    #[serde(deserialize_with = "each_once")]
    pub items: BTreeMap<Id, u32>,
    /// What did not fit.
    #[serde(deserialize_with = "each_once")]
    pub waiting: BTreeMap<Id, u32>,
    /// Oldest first.
    pub equipped: Vec<Id>,
    /// A temporary weapon, and the blows that it has left.
    pub wielding: Option<(Id, u32)>,
    /// The weapon that the fighter held before an item put another in its hand.
    pub own_weapon: Option<Id>,
    pub buffs: Vec<Buff>,
    pub experience: u32,
    pub skills: BTreeSet<Id>,
    /// Those that rewards have taught.
    pub recipes: BTreeSet<Id>,
    /// How often each recipe that has a stock was made.
    #[serde(deserialize_with = "each_once")]
    pub made: BTreeMap<Id, u32>,
    /// The passives that rewards have given.
    pub bonuses: BTreeSet<Id>,
    #[serde(deserialize_with = "each_once")]
    pub objectives: BTreeMap<Id, ObjectiveRecord>,
    #[serde(deserialize_with = "each_once")]
    pub flags: BTreeMap<Id, i64>,
    /// The names of the rewards that are given once.
    pub given: BTreeSet<Id>,
    /// How many kills have been rolled for, so that loading doesn't roll the same again.
    pub rolls: u64,
    pub resume: Option<Resume>,
}

impl SaveSection for AdventureState {
    const NAME: &'static str = "adventure";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Buff {
    pub item: Id,
    pub effect: Id,
    pub micros_left: u32,
}

/// An objective that has been started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ObjectiveRecord {
    pub state: Status,
    #[serde(skip_serializing_if = "is_zero")]
    pub step: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub progress: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub micros_spent: u32,
    /// How many steps have had their rewards, in this try or an earlier one.
    #[serde(skip_serializing_if = "is_zero")]
    pub steps_paid: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Status {
    #[default]
    Active,
    Failed,
    Done,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// Where a player goes on after a load.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Resume {
    /// The game's name for the map.
    pub place: Id,
    /// In the game's own units: two numbers in 2D, three in 3D, or none.
    #[serde(deserialize_with = "position")]
    pub position: Vec<f32>,
    /// The fighter's health. Without it, the fighter is made whole.
    #[serde(deserialize_with = "health")]
    pub health: Option<f64>,
}

impl Resume {
    /// What no save could hold, such as the health of the dead, is left out.
    pub fn new(place: &str, position: &[f32], health: Option<f64>) -> Self {
        let position = if is_position(position) { position.to_vec() } else { Vec::new() };
        Self { place: place.into(), position, health: health.filter(is_health) }
    }
}

fn is_position(numbers: &[f32]) -> bool {
    matches!(numbers.len(), 0 | 2 | 3) && numbers.iter().all(|number| number.is_finite())
}

fn is_health(health: &f64) -> bool {
    *health > 0.0 && *health <= MOST
}

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f32>, D::Error> {
    let numbers = Some(Vec::deserialize(deserializer)?).filter(|it| is_position(it));
    numbers.ok_or_else(|| de::Error::custom("a position is two or three finite numbers"))
}

fn health<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let health = Some(Option::deserialize(deserializer)?).filter(|it| it.iter().all(is_health));
    health.ok_or_else(|| de::Error::custom(format!("health must be over 0, and at most {MOST}")))
}
