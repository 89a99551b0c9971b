use std::ops::RangeInclusive;

use serde::Deserialize;

use super::fault::Fault;
use crate::{Error, Micros};

/// Declares each number once, for the full set and for a file's changes to it.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $kind:ty $(= $range:expr)?,)*) => {
        /// The numbers that belong to no single entry. Their values are in `tuning.ron`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[$doc])* pub $name: $kind,)*
        }

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields, default)]
        pub(super) struct TuningChanges {
            $($name: Option<$kind>,)*
        }

        impl TuningChanges {
            pub fn apply_to(self, tuning: &mut Tuning) {
                $(if let Some(value) = self.$name {
                    tuning.$name = value;
                })*
            }
        }

        impl Tuning {
            pub(super) fn unset() -> Self {
                Self { $($name: Default::default(),)* }
            }

            fn check_ranges(&self) -> Result<(), Fault> {
                $($(in_range(stringify!($name), self.$name.into(), $range)?;)?)*
                Ok(())
            }
        }
    };
}

const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const AMOUNT: RangeInclusive<f64> = 0.0..=1e6;
const POSITIVE: RangeInclusive<f64> = 0.01..=1e6;

tuning! {
    /// A longer gap between two keys starts a new string.
    string_timeout: Micros,
    /// The most hints at once.
    hint_count: u8,
    /// How long a press waits for the fighter to be free.
    buffer: Micros,
    /// How long after a light attack ends the chain still goes on.
    chain_grace: Micros,
    /// How long before an attack's active part ends its beat opens.
    beat_before: Micros,
    /// How long after an attack's active part ends its beat closes.
    beat_after: Micros,
    /// The length of the beat of a dodge, a guard tap, a parry and a jump.
    beat_length: Micros,
    /// Multiplies the damage of a well-timed attack.
    beat_damage: f64 = AMOUNT,
    /// How long a full charge is held before it lets go by itself.
    charge_hold: Micros,
    /// How long the count of hits in a row waits for the next.
    hit_count_timeout: Micros,

    /// The experience at which each level starts.
    level_experience: Vec<u32>,
    /// The share of damage that each level after the first adds.
    level_damage: f64 = AMOUNT,
    /// The experience for each blow that lands.
    hit_experience: u32,
    /// The experience for killing a fighter that has no archetype.
    kill_experience: u32,
    /// The mastery for starting a finisher.
    mastery_made: u32,
    /// The further mastery for landing it.
    mastery_landed: u32,
    /// The mastery at which each rank starts.
    rank_mastery: Vec<u32>,
    /// Each rank's factor on power.
    rank_power: Vec<f64>,
    /// From this rank a finisher that lands gives its stamina back.
    stamina_perk_rank: u8,
    /// From this rank a finisher that lands gives special points.
    special_perk_rank: u8,
    /// How many it gives.
    special_perk_points: f64 = AMOUNT,

    /// A fighter's health, unless it has its own.
    health: f64 = POSITIVE,
    /// A fighter's stamina, unless it has its own.
    stamina: f64 = AMOUNT,
    /// A fighter's mana, unless it has its own.
    mana: f64 = AMOUNT,
    /// The most special points, unless the fighter has its own.
    special_points: f64 = AMOUNT,
    /// A fighter's poise, unless it has its own.
    poise: f64 = AMOUNT,
    /// A fighter's radius, unless it has its own.
    radius: f32 = POSITIVE,
    /// How tall a fighter is to projectiles.
    height: f32 = POSITIVE,
    /// How far above or below a swing reaches.
    vertical_reach: f32 = AMOUNT,
    /// A fighter's speed, unless it has its own.
    speed: f32 = AMOUNT,
    /// How fast a player turns while running, in degrees a second.
    turn_speed: f32 = POSITIVE,
    /// How fast an attack turns toward a foe, in degrees a second.
    aim_speed: f32 = AMOUNT,
    /// The whole angle ahead in which an attack looks for a foe.
    aim_degrees: f32 = 0.0..=360.0,
    /// The share of full stamina regained each second.
    stamina_regain: f64 = AMOUNT,
    /// How long after spending stamina it starts to return.
    stamina_delay: Micros,
    /// The share of full mana regained each second.
    mana_regain: f64 = AMOUNT,
    /// The special points for each plain blow that lands.
    special_for_hit: f64 = AMOUNT,
    /// The special points for a parry or a rightly answered form.
    special_for_parry: f64 = AMOUNT,

    /// Metres a second, each second.
    gravity: f32 = 1.0..=1000.0,
    /// The same, for a launched foe.
    launch_gravity: f32 = 1.0..=1000.0,
    /// The upward speed of a jump.
    jump_speed: f32 = 0.1..=100.0,
    /// How many attacks in one jump still lift the fighter.
    air_lifts: u8,
    /// The length of a dodge.
    dodge_time: Micros,
    /// For how much of that it is invulnerable.
    dodge_invulnerable: Micros,
    /// How far into a dodge another move may start.
    dodge_cancel_after: Micros,
    /// How far a dodge goes.
    dodge_distance: f32 = 0.0..=1000.0,
    /// A dodge's cost.
    dodge_stamina: f64 = AMOUNT,
    /// The length of a guard tap.
    guard_tap: Micros,
    /// The whole angle that a guard covers.
    guard_degrees: f32 = 0.0..=360.0,
    /// The stamina that a block costs for each point of damage.
    guard_stamina: f64 = AMOUNT,
    /// The share of a blocked blow that gets through.
    guard_leak: f64 = SHARE,
    /// The share of its speed that a guarding player keeps.
    guard_speed: f32 = SHARE,
    /// How long a broken guard can't be raised.
    guard_broken: Micros,
    /// How long after the guard goes up a blow is parried.
    parry_window: Micros,
    /// A guard raised sooner than this after the last one doesn't parry, so mashing fails.
    parry_rearm: Micros,
    /// How long a parry holds both fighters.
    parry_hit_stop: Micros,

    /// How long after a hit poise starts to return.
    poise_delay: Micros,
    /// The share of full poise regained each second.
    poise_regain: f64 = AMOUNT,
    /// How long a fighter must stay on its feet for staggers and juggles to count anew.
    stagger_memory: Micros,
    /// Each stagger in a row is this share of the one before.
    stagger_decay: f64 = SHARE,
    /// After so many staggers in a row the fighter is steadfast.
    stagger_limit: u8,
    /// How long blows then can't stagger it.
    steadfast: Micros,
    /// The upward speed that a blow gives a launched foe.
    juggle_speed: f32 = 0.0..=100.0,
    /// Each launch or juggle in a row is this share of the one before.
    juggle_decay: f32 = SHARE,
    /// After so many in a row, nothing lifts the foe.
    juggle_limit: u8,
    /// The share of knockback that a heavy fighter takes.
    heavy_push: f32 = SHARE,
    /// The share of knockback that a boss takes.
    boss_push: f32 = SHARE,

    /// For this share of a telegraph an enemy still turns. Then its aim is fixed, and can be left.
    telegraph_tracking: f32 = SHARE,
    /// How long an enemy may hold a turn without attacking.
    turn_timeout: Micros,
    /// The rest after a single move that a script ordered.
    order_rest: Micros,
    /// The gap that enemies keep between their bodies.
    personal_space: f32 = 0.0..=100.0,
    /// The share of a form's damage taken after answering with another lineage than its counter.
    wrong_lineage_damage: f64 = SHARE,

    /// The pause between two basic attacks of a lock.
    basic_pause: Micros,
    /// How far away a lock looks for its next target.
    retarget_range: f32 = AMOUNT,
    /// How far an action for an ally or the party reaches.
    support_range: f32 = AMOUNT,
    /// The most overdrive points.
    overdrive: f64 = AMOUNT,
    /// The overdrive points for each basic attack that lands.
    overdrive_for_hit: f64 = AMOUNT,
    /// The most morale.
    morale: f64 = AMOUNT,
    /// The morale for the first attack in a round that succeeds.
    morale_for_success: f64 = AMOUNT,
    /// The rolled reactions of a fighter that has none of its own.
    defences: Vec<crate::Id>,
    /// A reaction's edge is divided by 1 plus this times the square of its counter.
    predictability: f64 = AMOUNT,
    /// After so long with no roll the fight is over, and the counters start again.
    streak_memory: Micros,
    /// The share of physical damage that whole elemental armour soaks up.
    armor_soak: f64 = SHARE,
    /// The same, for elemental damage.
    armor_soak_elemental: f64 = SHARE,
    /// The wear for each point of damage of the element that beats the armour's.
    wear_by_stronger: f64 = AMOUNT,
    /// The same, for the element that the armour's beats.
    wear_by_weaker: f64 = AMOUNT,
    /// The same, for the armour's own element.
    wear_by_same: f64 = AMOUNT,
}

fn in_range(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Fault> {
    let checked = Error::check_range(name, value, range);
    checked.map(drop).map_err(|error| Fault::in_section("tuning", name, error.to_string()))
}

impl Tuning {
    pub(super) fn check(&self) -> Result<(), Fault> {
        self.check_ranges()?;
        let ladders =
            [("level_experience", &self.level_experience), ("rank_mastery", &self.rank_mastery)];
        for (name, steps) in ladders {
            if steps.first() != Some(&0) || steps.len() > 100 || !steps.is_sorted_by(|a, b| a < b) {
                let cause = format!("{name} must start at 0 and rise, in at most 100 steps");
                return Err(Fault::in_section("tuning", name, cause));
            }
        }
        if self.rank_power.len() != self.rank_mastery.len() {
            let cause = "rank_power and rank_mastery must have as many entries as each other";
            return Err(Fault::in_section("tuning", "rank_power", cause));
        }
        self.rank_power.iter().try_for_each(|&power| in_range("rank_power", power, AMOUNT))
    }
}
