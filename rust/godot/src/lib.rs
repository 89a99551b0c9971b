//! Riposte's GDExtension: thin Godot nodes over `riposte-core`.
//!
//! Scripts may call any node from any signal, so no node or stage is ever borrowed while a signal
//! is emitted. Methods take `this: Gd<Self>` and bind briefly. Setters and notifications, which
//! gdext always binds, give the borrow up through [`node::unbound`].

mod arena;
mod body;
mod combo;
mod data_file;
#[cfg(feature = "editor")]
mod editor;
mod effects;
mod enemy;
mod fighter;
mod node;
mod signals;
mod stage;
mod values;
mod wiring;

use godot::prelude::*;

struct Riposte;

#[gdextension]
unsafe impl ExtensionLibrary for Riposte {}
