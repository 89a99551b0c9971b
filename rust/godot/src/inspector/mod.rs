//! What the nodes' drop-downs and configuration warnings share. The addon's scene plugin has the
//! editor ask for the warnings again after each edit.

mod data;
mod faults;
mod hints;

pub use data::{book_of, moves_of, rules_beside, rules_in_project, rules_in_scene, rules_of};
pub use faults::{parent_fault, project_fault, save_id_fault, twin_fault};
pub use hints::{suggest, suggest_each, suggest_items, suggest_keys, suggest_pairs};
