//! The `tuning` section: the numbers that belong to no single entry.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::MapAccess;

use crate::base::{Error, Id, Micros};
use crate::data::schema::{Describe, Section};
use crate::data::{Checker, Fault, InRules, Merge, OwnEntries, Rules, Sections};

/// Declares each number once, for the full set and for a file's changes to it.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $kind:ty $(= $range:expr)?,)*) => {
        /// The numbers that belong to no single entry. Their values are in `tuning.ron`.
        #[derive(Clone, Debug, Default, PartialEq, Describe)]
        #[non_exhaustive]
        pub struct Tuning {
            $($(#[$doc])* pub $name: $kind,)*
        }

        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields, default)]
        struct TuningChanges {
            $($name: Option<$kind>,)*
        }

        impl TuningChanges {
            fn apply_to(self, tuning: &mut Tuning) {
                $(if let Some(value) = self.$name {
                    tuning.$name = value;
                })*
            }
        }

        impl Tuning {
            fn spelled(&self) -> Vec<(&'static str, String)> {
                vec![$((stringify!($name), format!("{:?}", self.$name))),*]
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
    #[edit(group = "Strings")]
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
    #[edit(kind = FACTOR)]
    beat_damage: f64 = AMOUNT,
    /// How long a full charge is held before it lets go by itself.
    charge_hold: Micros,
    /// How long the count of hits in a row waits for the next.
    hit_count_timeout: Micros,

    /// The longest time from one direction of a motion to the next.
    #[edit(group = "Motions")]
    motion_gap: Micros,
    /// The longest time from a motion's last direction to its key.
    motion_press: Micros,
    /// How many wrong directions a motion forgives.
    motion_strays: u8,
    /// Whether the diagonals inside a motion may be left out, so that 26 counts as 236.
    motion_skips_diagonals: bool,
    /// How long the charged direction of a motion must be held.
    motion_charge: Micros,
    /// How far the stick must be pushed to count as a direction.
    #[edit(kind = SHARE)]
    stick_deadzone: f32 = 0.01..=1.0,
    /// The longest time between two keys that are pressed together.
    together_window: Micros,
    /// How long a key must be down to count as held.
    hold_time: Micros,
    /// How long a fighter must run before an input counts as made while running.
    run_up: Micros,

    /// The experience at which each level starts.
    #[edit(group = "Progress")]
    level_experience: Vec<u32>,
    /// The share of damage that each level after the first adds.
    level_damage: f64 = AMOUNT,
    /// The experience for each hit that lands.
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
    #[edit(kind = FACTOR)]
    rank_power: Vec<f64>,
    /// From this rank a finisher that lands gives its stamina back.
    stamina_perk_rank: u8,
    /// From this rank a finisher that lands gives special points.
    special_perk_rank: u8,
    /// How many it gives.
    special_perk_points: f64 = AMOUNT,

    /// A fighter's health, unless it has its own.
    #[edit(group = "Fighters")]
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
    #[edit(kind = METRES)]
    radius: f32 = POSITIVE,
    /// How tall a fighter is, unless it has its own height.
    #[edit(kind = METRES)]
    height: f32 = POSITIVE,
    /// How far above or below a swing reaches.
    #[edit(kind = METRES)]
    vertical_reach: f32 = AMOUNT,
    /// A fighter's speed, unless it has its own.
    #[edit(kind = SPEED)]
    speed: f32 = AMOUNT,
    /// How fast a player turns while running, in degrees a second.
    #[edit(kind = TURN_SPEED)]
    turn_speed: f32 = POSITIVE,
    /// How fast an attack turns toward a foe, in degrees a second.
    #[edit(kind = TURN_SPEED)]
    aim_speed: f32 = AMOUNT,
    /// The whole angle ahead in which an attack looks for a foe.
    #[edit(kind = DEGREES)]
    aim_degrees: f32 = 0.0..=360.0,
    /// The share of full stamina regained each second.
    stamina_regain: f64 = AMOUNT,
    /// How long after spending stamina it starts to return.
    stamina_delay: Micros,
    /// The share of full mana regained each second.
    mana_regain: f64 = AMOUNT,
    /// The special points for each plain hit that lands.
    special_for_hit: f64 = AMOUNT,
    /// The special points for a parry or a rightly answered form.
    special_for_parry: f64 = AMOUNT,

    /// Metres a second, each second.
    #[edit(group = "Moving and defending", kind = GRAVITY)]
    gravity: f32 = 1.0..=1000.0,
    /// The same, for a launched foe.
    #[edit(kind = GRAVITY)]
    launch_gravity: f32 = 1.0..=1000.0,
    /// The upward speed of a jump.
    #[edit(kind = SPEED)]
    jump_speed: f32 = 0.1..=100.0,
    /// How long a fall with nothing below takes to kill. At 0 it never does.
    deadly_fall: Micros,
    /// How many attacks in one jump still lift the fighter.
    air_lifts: u8,
    /// How many of a weapon's air dodges, and how many of its air jumps, one jump allows.
    air_evades: u8,
    /// The length of a dodge.
    dodge_time: Micros,
    /// For how much of that it is invulnerable.
    dodge_invulnerable: Micros,
    /// How far into a dodge another move may start.
    dodge_cancel_after: Micros,
    /// How far a dodge goes.
    #[edit(kind = METRES)]
    dodge_distance: f32 = 0.0..=1000.0,
    /// A dodge's cost.
    dodge_stamina: f64 = AMOUNT,
    /// The length of a guard tap.
    guard_tap: Micros,
    /// The whole angle that a guard covers.
    #[edit(kind = DEGREES)]
    guard_degrees: f32 = 0.0..=360.0,
    /// The stamina that a block costs for each point of damage.
    guard_stamina: f64 = AMOUNT,
    /// The share of a blocked hit that gets through.
    #[edit(kind = SHARE)]
    guard_leak: f64 = SHARE,
    /// The share of its speed that a guarding player keeps.
    #[edit(kind = SHARE)]
    guard_speed: f32 = SHARE,
    /// How long a broken guard can't be raised.
    guard_broken: Micros,
    /// How long after the guard goes up a hit is parried.
    parry_window: Micros,
    /// A guard raised sooner than this after the last one doesn't parry, so mashing fails.
    parry_rearm: Micros,
    /// How long a parry holds both fighters.
    parry_hit_stop: Micros,

    /// How long after a hit poise starts to return.
    #[edit(group = "Poise")]
    poise_delay: Micros,
    /// The share of full poise regained each second.
    poise_regain: f64 = AMOUNT,
    /// How long a fighter must stay on its feet for staggers and juggles to count anew.
    stagger_memory: Micros,
    /// Each stagger in a row is this share of the one before.
    #[edit(kind = SHARE)]
    stagger_decay: f64 = SHARE,
    /// After so many staggers in a row the fighter is steadfast.
    stagger_limit: u8,
    /// How long hits then can't stagger it.
    steadfast: Micros,
    /// The upward speed that a hit gives a launched foe.
    #[edit(kind = SPEED)]
    juggle_speed: f32 = 0.0..=100.0,
    /// Each launch or juggle in a row is this share of the one before.
    #[edit(kind = SHARE)]
    juggle_decay: f32 = SHARE,
    /// After so many in a row, nothing lifts the foe.
    juggle_limit: u8,
    /// The share of knockback that a heavy fighter takes.
    #[edit(kind = SHARE)]
    heavy_push: f32 = SHARE,
    /// The share of knockback that a boss takes.
    #[edit(kind = SHARE)]
    boss_push: f32 = SHARE,

    /// For this share of a telegraph an enemy still turns. Then its aim is fixed, and can be left.
    #[edit(group = "Enemies", kind = SHARE)]
    telegraph_tracking: f32 = SHARE,
    /// How long an enemy may hold a turn without attacking.
    turn_timeout: Micros,
    /// The rest after a single move that a script ordered.
    order_rest: Micros,
    /// How long an enemy tries to get to a target that it can't reach.
    pursuit_timeout: Micros,
    /// The time between two hits by touch, unless the move has a cooldown.
    touch_interval: Micros,
    /// The share of its speed at which an enemy patrols.
    #[edit(kind = SHARE)]
    patrol_speed: f32 = 0.2..=1.0,
    /// The gap that enemies keep between their bodies.
    #[edit(kind = METRES)]
    personal_space: f32 = 0.0..=100.0,
    /// The share of a form's damage taken after answering with another lineage than its counter.
    #[edit(kind = SHARE)]
    wrong_lineage_damage: f64 = SHARE,
    /// How long a wrong answer to a form keeps a fighter from any move. The second to the same form
    /// costs twice that, and so on.
    wrong_answer_recovery: Micros,

    /// The pause between two basic attacks of a lock.
    #[edit(group = "Tactics")]
    basic_pause: Micros,
    /// How far away a lock looks for its next target.
    #[edit(kind = METRES)]
    retarget_range: f32 = AMOUNT,
    /// How far an action for an ally or the party reaches.
    #[edit(kind = METRES)]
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
    #[edit(id = "defences")]
    defences: Vec<Id>,
    /// A reaction's edge is divided by 1 plus this times the square of its counter.
    predictability: f64 = AMOUNT,
    /// After so long with no roll the fight is over, and the counters start again.
    streak_memory: Micros,
    /// The share of physical damage that whole elemental armour soaks up.
    #[edit(kind = SHARE)]
    armor_soak: f64 = SHARE,
    /// The share of elemental damage that whole elemental armour soaks up.
    #[edit(kind = SHARE)]
    armor_soak_elemental: f64 = SHARE,
    /// The wear for each point of damage of the element that beats the armour's.
    #[edit(kind = FACTOR)]
    wear_by_stronger: f64 = AMOUNT,
    /// The wear for each point of damage of the element that the armour's beats.
    #[edit(kind = FACTOR)]
    wear_by_weaker: f64 = AMOUNT,
    /// The wear for each point of damage of the armour's own element.
    #[edit(kind = FACTOR)]
    wear_by_same: f64 = AMOUNT,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TuningSection {
    tuning: Tuning,
    incoming: Option<Box<TuningChanges>>,
}

impl Rules {
    /// The numbers that belong to no single entry.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &TuningSection::of(self).tuning
    }
}

impl Sections for TuningSection {
    fn keys(keys: &mut Vec<(&'static str, Merge)>) {
        keys.push(("tuning", Merge::ByField));
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, file: &mut A) -> Result<(), A::Error> {
        if key == "tuning" {
            self.incoming = Some(file.next_value()?);
        }
        Ok(())
    }

    fn merge(&mut self, _: &mut OwnEntries) -> Result<(), Fault> {
        if let Some(changes) = self.incoming.take() {
            changes.apply_to(&mut self.tuning);
        }
        Ok(())
    }

    /// Entries are measured against the tuning, so a fault here ends the checking.
    fn check(checker: &Checker) {
        if let Err(fault) = checker.rules.tuning().check() {
            checker.report_last(fault);
        }
    }

    fn hash_entries(&self, hashes: &mut crate::data::EntryHashes) {
        let hash = |(name, value): (&str, String)| {
            ("tuning".into(), name.into(), crate::data::hash_of(&value))
        };
        hashes.extend(self.tuning.spelled().into_iter().map(hash));
    }

    #[inline]
    fn describe(sections: &mut Vec<Section>) {
        let (name, kind) = ("tuning", Tuning::kind());
        sections.push(Section { name, noun: name, kind, merge: Merge::ByField });
    }
}

fn in_range(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Fault> {
    let checked = Error::check_range(name, value, range);
    checked.map(drop).map_err(|error| Fault::in_section("tuning", name, error.to_string()))
}

impl Tuning {
    pub(crate) fn maximum(&self, pool: super::Pool) -> f64 {
        [self.health, self.stamina, self.mana, self.special_points, self.poise][pool as usize]
    }

    fn check(&self) -> Result<(), Fault> {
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
