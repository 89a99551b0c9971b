//! Riposte's GDExtension: thin Godot nodes over `riposte-core`.

use godot::prelude::*;

struct Riposte;

#[gdextension]
unsafe impl ExtensionLibrary for Riposte {}
