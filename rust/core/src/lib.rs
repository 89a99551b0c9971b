//! The rules of Riposte: combos on the beat, finishers with effects, mastery, and enemies that
//! can be read. It needs no engine, and the same inputs give the same fight.
//!
//! ```
//! use riposte_core::{Battle, Book, Happening, Key, Micros, OpenField, Setup};
//!
//! let mut battle = Battle::new(7);
//! let player = battle.add_fighter(Setup::default())?;
//! battle.set_book(player, &Book::default(), true)?;
//!
//! let mut made = Vec::new();
//! for key in [Key::Light, Key::Light, Key::Heavy] {
//!     battle.press(player, key)?;
//!     battle.release(player, key)?;
//!     for event in battle.step(Micros::from_millis(300), &mut OpenField) {
//!         if let Happening::FinisherStarted(combo) = event.what {
//!             made.push(combo);
//!         }
//!     }
//! }
//! assert_eq!(made, ["rising_strike"]);
//! # Ok::<(), riposte_core::Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod adventure;
mod battle;
mod combo;
mod data;
mod dice;
mod effect;
mod enemy;
mod error;
mod fighter;
mod moves;
mod places;
mod prefetch;
mod replay;
mod save;
mod slots;
mod space;
mod tactics;
mod time;

pub use glam::{Vec2, Vec3};

pub use adventure::{
    Adventure, Capacity, Deeds, Denial, Drops, Goal, Item, ItemKind, Loot, News, Objective,
    ObjectiveKind, ObjectiveState, ObjectiveView, Recipe, Resume, Reward, Skill, SkillTree, Slot,
    Step,
};
pub use battle::{
    Answer, Battle, BeatView, BlowKind, Breakdown, Event, FighterView, Happening, Hit, Pose,
    Presence, ProjectileEnd, ProjectileView, Settings, Threat, Timeline, Traveller,
};
pub use combo::{
    Book, Combo, ComboString, Explanation, Hint, HoldPolicy, Key, Keys, Match, Milestone, Reason,
    Refusal, Tier,
};
pub use data::{DataError, Locator, Rules, Tuning, decode_text};
pub use effect::{Condition, Cue, Effect, Knack, Modifier, Part, Stacking, Stat, Trigger};
pub use enemy::{
    Archetype, BossPhase, BrainSetup, BrainState, FormSlot, Lineage, Pattern, Rarity, Resting,
};
pub use error::Error;
pub use fighter::{FighterId, FighterState, Phase, Pool, Setup, WeightClass};
pub use moves::{Charge, Delivery, Move, Reaction, Shape, Shot, Style, Weapon, Weight, Zone};
pub use places::{
    Contact, EncounterSetup, EncounterState, EncounterView, Escape, Hazard, HazardSetup,
    HazardState, HazardView, Home, HouseholdSetup, HouseholdView, Nexus, NexusView, PlaceEvent,
    PlaceId, PlaceRefusal, PlacesSave, PropMode, PropSetup, PropView, Region, RegionView,
    ShrineChange, ShrineSetup, Site, Swarm, SwarmSetup, Tenure, Timing, Wanted,
};
pub use replay::{Playback, ReplayError};
pub use save::{SaveError, SaveFile, SaveSection, write_atomically};
pub use space::{Area, Arrival, Hull, OpenField, Trip, World};
pub use tactics::{
    ActionAim, ActionKind, ActionView, ArmorView, AttackFlag, Build, Defence, DefenceKind, Element,
    ElementalArmor, Fallback, LockSetup, Odds, Outcome, OverdriveAction, Prompt, Roll, RollSetup,
};
pub use time::Micros;

/// The stable name of an entry in the data, in snake case.
pub type Id = smol_str::SmolStr;
