//! What picks a fighter's moves: buttons and combos, enemy brains and lock-on.

pub mod brain;
pub mod build;
pub mod combo;
pub mod input;
pub mod lock_on;
mod stages;

pub(crate) use stages::*;
