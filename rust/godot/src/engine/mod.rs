//! Using Godot safely from any class: links to nodes that a script may free, errors that name the
//! call, and signals that are emitted with nothing borrowed.

pub mod call;
pub mod connection;
pub mod held;
pub mod index;
pub mod lifetime;
pub mod names;
pub mod node;
pub mod raw;
pub mod signals;
pub mod ticker;
