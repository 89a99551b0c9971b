//! What an adventure's data holds.

mod item;
mod objective;
mod recipe;
mod reward;
mod skill;

pub use item::{Item, ItemKind, Slot};
pub(crate) use objective::admits;
pub use objective::{Goal, Objective, ObjectiveKind, Step};
pub use recipe::Recipe;
pub use reward::{Drops, Loot, Reward};
pub use skill::{Skill, SkillTree};
