//! What an adventure's data holds.

mod drops;
mod item;
mod kind;
mod objective;
mod recipe;
mod skill;

pub use drops::{Drops, Loot};
pub use item::Item;
pub use kind::{ItemKind, Slot};
pub(crate) use objective::passes_filter;
pub use objective::{Goal, Objective, ObjectiveKind, Step};
pub use recipe::Recipe;
pub use skill::{Skill, SkillTree};
