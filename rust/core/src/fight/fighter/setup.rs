//! What a designer sets on one fighter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Id, MOST, Micros};
use crate::data::schema::Describe;
use crate::fight::{ClipMarks, Pool};

/// How hard a fighter is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Describe)]
#[non_exhaustive]
pub enum WeightClass {
    /// It can be launched.
    #[default]
    Light,
    /// It can't be launched, and is pushed less.
    Heavy,
    /// It is hardly pushed, and suffers what effects keep for bosses.
    Boss,
}

/// A script of the host's that moves a body by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    /// It has only the ground plane, so heights stay the battle's.
    Flat,
    /// It jumps and falls, and the world tells of its footing.
    WithGravity,
}

/// What a designer sets on a fighter. `None` leaves a figure to its archetype or the tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Fighters of different teams are foes. Unset is 0, or 1 for a fighter with a brain.
    pub team: Option<i32>,
    /// Full health.
    pub max_health: Option<f64>,
    /// Full stamina.
    pub max_stamina: Option<f64>,
    /// Full mana.
    pub max_mana: Option<f64>,
    /// The most special points.
    pub max_special_points: Option<f64>,
    /// Full poise.
    pub max_poise: Option<f64>,
    /// The share of each hit that armour takes.
    pub armor: f64,
    /// How hard it is to move.
    pub weight: Option<WeightClass>,
    /// The size of its body, in metres.
    pub radius: Option<f32>,
    /// How tall it is, in metres.
    pub height: Option<f32>,
    /// Metres a second.
    pub speed: Option<f32>,
    /// How long it is invulnerable after a move hits it.
    pub invulnerable_after_hit: Micros,
    /// One reaction to hits of every weight.
    pub plain_reaction: Option<Id>,
    /// Widens every beat about its middle.
    pub beat_scale: f64,
    /// Presses are judged as if they came this much sooner.
    pub input_latency: Micros,
    /// Whether its health stops at 1.
    pub immortal: bool,
    /// Whether the battle moves it. If not, it only reports a velocity.
    pub moves_body: bool,
    /// What moves it instead of the battle. See [`VelocityFilter`](crate::VelocityFilter).
    pub controller: Option<Controller>,
    /// The most degrees that an attack strays from where it is aimed, to meet a foe. At 0 no attack
    /// turns by itself.
    pub aim_assist: f32,
    /// Whether its clips move it, where they move their root.
    pub uses_root_motion: bool,
    /// Whether every move takes its timing from its clip.
    pub uses_clip_timing: bool,
    /// What the rules need to know of its clips, by the names that moves give them.
    pub clips: BTreeMap<Id, ClipMarks>,
    /// Whether to ask the world for its hurt shapes instead of using its radius.
    pub has_hurt_shapes: bool,
    /// Whether it only marks a target from another health system. Only attacks aimed at it hit
    /// it, and they change nothing.
    pub stand_in: bool,
    /// Whether it attacks only along the four axes of the ground. A player faces only so, too.
    pub four_way: bool,
    /// Whether it faces and attacks only along X, as in a belt-scrolling brawler.
    pub two_way: bool,
    /// The bases of its stats, where they aren't its archetype's or the data's.
    pub stats: BTreeMap<Id, f64>,
    /// The tags and ids of effects that can't be applied to it, besides its archetype's.
    pub immunities: Vec<Id>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            team: None,
            max_health: None,
            max_stamina: None,
            max_mana: None,
            max_special_points: None,
            max_poise: None,
            armor: 0.0,
            weight: None,
            radius: None,
            height: None,
            speed: None,
            invulnerable_after_hit: Micros::ZERO,
            plain_reaction: None,
            beat_scale: 1.0,
            input_latency: Micros::ZERO,
            immortal: false,
            moves_body: true,
            controller: None,
            aim_assist: 15.0,
            uses_root_motion: false,
            uses_clip_timing: false,
            clips: BTreeMap::new(),
            has_hurt_shapes: false,
            stand_in: false,
            four_way: false,
            two_way: false,
            stats: BTreeMap::new(),
            immunities: Vec::new(),
        }
    }
}

impl Setup {
    pub(crate) fn keeps_to_axes(&self) -> bool {
        self.four_way || self.two_way
    }

    pub(crate) fn maximum(&self, pool: Pool) -> Option<f64> {
        match pool {
            Pool::Health => self.max_health,
            Pool::Stamina => self.max_stamina,
            Pool::Mana => self.max_mana,
            Pool::SpecialPoints => self.max_special_points,
            Pool::Poise => self.max_poise,
        }
    }

    /// Checks that every number is in its range.
    pub fn check(&self) -> Result<(), Error> {
        for &base in self.stats.values() {
            Error::check_range("a stat", base, -MOST..=MOST)?;
        }
        self.clips.values().try_for_each(ClipMarks::check)?;
        let numbers = [
            ("max_health", self.max_health, 0.001..=MOST),
            ("max_stamina", self.max_stamina, 0.0..=MOST),
            ("max_mana", self.max_mana, 0.0..=MOST),
            ("max_special_points", self.max_special_points, 0.0..=MOST),
            ("max_poise", self.max_poise, 0.0..=MOST),
            ("armor", Some(self.armor), 0.0..=1.0),
            ("radius", self.radius.map(f64::from), 0.0..=1000.0),
            ("body_height", self.height.map(f64::from), 0.01..=1000.0),
            ("aim_assist", Some(self.aim_assist.into()), 0.0..=180.0),
            ("move_speed", self.speed.map(f64::from), 0.0..=1000.0),
            ("invulnerable_after_hit", Some(self.invulnerable_after_hit.seconds()), 0.0..=3600.0),
            ("beat_scale", Some(self.beat_scale), 0.1..=10.0),
            ("input_latency", Some(self.input_latency.seconds()), -1.0..=1.0),
        ];
        numbers.into_iter().try_for_each(|(what, value, range)| {
            value.map_or(Ok(()), |value| Error::check_range(what, value, range).map(drop))
        })
    }
}
