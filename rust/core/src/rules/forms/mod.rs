//! Forms: enemy attacks of a lineage, which a player answers by guarding in the style that beats it.

mod identity;
