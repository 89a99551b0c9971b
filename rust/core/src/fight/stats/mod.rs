//! Stats: a fighter's one table of numbers, from health to a designer's own strength. Each has an
//! id, and is `(base + every add) * every times`. `max_` before an id names that stat's maximum.

mod built_in;
mod commands;
mod data;
mod table;
mod value;

pub use built_in::*;
pub use commands::*;
pub use data::*;
pub(crate) use table::*;
