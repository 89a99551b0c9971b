//! An extension that panics, to show that a panic fails an engine test.

use godot::prelude::*;

struct Panicking;

#[gdextension]
unsafe impl ExtensionLibrary for Panicking {}

#[derive(GodotClass)]
#[class(init)]
struct Alarm;

#[godot_api]
impl Alarm {
    #[func]
    fn sound() {
        panic!("the alarm went off");
    }
}
