//! Forms: enemy attacks of a lineage, which a player answers by guarding in the style that beats it.

mod data;
mod identity;
mod lineage;

pub(crate) use data::FormData;
pub use lineage::Lineage;
