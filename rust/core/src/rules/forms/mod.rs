//! Forms: enemy attacks of a lineage, which a player answers by guarding in the style that beats it.

mod answers;
mod data;
mod identity;
mod lineage;

pub use answers::*;
pub(crate) use data::*;
pub(crate) use identity::*;
pub use lineage::*;
