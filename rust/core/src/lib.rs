//! The rules of Riposte: combos on the beat, finishers with effects, mastery, and enemies that
//! can be read. It needs no engine, and the same inputs give the same fight.
//!
//! ```
//! use riposte_core::{Battle, Book, EventKind, InputEvent, Key, Micros, OpenField, Setup};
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
//!         if let EventKind::Input(InputEvent::FinisherStarted(combo)) = event.what {
//!             made.push(combo);
//!         }
//!     }
//! }
//! assert_eq!(made, ["rising_strike"]);
//! # Ok::<(), riposte_core::Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

// The derive macro names this crate.
extern crate self as riposte_core;

mod base;
mod battle;
mod control;
pub mod data;
mod fight;
pub mod net;
mod rules;

pub use base::*;
pub use battle::*;
pub use control::brain::*;
pub use control::build::*;
pub use control::combo::*;
pub use control::input::*;
pub use control::lock_on::*;
pub use data::{DataError, Encoding, Locator, Rules, decode_text};
pub use fight::*;
pub use glam::{Affine3A, Vec2, Vec3};
pub use ron::Value as Meta;
pub use rules::armor::*;
pub use rules::encounters::*;
pub use rules::forms::*;
pub use rules::hazards::*;
pub use rules::morale::*;
pub use rules::overdrive::*;
pub use rules::progression::*;
pub use rules::props::*;
pub use rules::respawn::*;
pub use rules::rolls::*;
