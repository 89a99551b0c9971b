//! Holding an object that a script may free at any moment.
//!
//! Looking an id up takes the engine's lock, which costs as much as moving a node. So the engine
//! is asked to tell when a held object is freed, and ids are looked up only while one is.

use std::ffi::c_void;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicIsize, Ordering};

use godot::prelude::*;
use godot::sys;

use super::raw::{Object, living};

/// How many objects have been freed and are still held.
static FREED: AtomicIsize = AtomicIsize::new(0);

pub struct Held<T: GodotClass> {
    object: Gd<T>,
    /// Its address tells this holder's instance binding from any other's.
    token: Box<u8>,
}

unsafe extern "C" fn bound(token: *mut c_void, _object: *mut c_void) -> *mut c_void {
    token
}

unsafe extern "C" fn unbound(_token: *mut c_void, _object: *mut c_void, _binding: *mut c_void) {
    FREED.fetch_add(1, Ordering::Relaxed);
}

impl<T: GodotClass> Held<T> {
    pub fn new(object: Gd<T>) -> Self {
        let mut held = Self { object, token: Box::new(0) };
        let callbacks = sys::GDExtensionInstanceBindingCallbacks {
            create_callback: Some(bound),
            free_callback: Some(unbound),
            reference_callback: None,
        };
        match living(held.instance_id_unchecked()) {
            // SAFETY: the object lives, and the engine copies the callbacks, which read nothing.
            Some(object) => unsafe {
                sys::interface_fn!(object_get_instance_binding)(object, held.token(), &callbacks);
            },
            None => _ = FREED.fetch_add(1, Ordering::Relaxed),
        }
        held
    }

    fn token(&mut self) -> *mut c_void {
        (&raw mut *self.token).cast()
    }

    #[inline(always)]
    pub fn living(&self) -> Option<Object> {
        match FREED.load(Ordering::Relaxed) {
            0 => Some(self.obj_sys()),
            _ => living(self.instance_id_unchecked()),
        }
    }
}

impl<T: GodotClass> Drop for Held<T> {
    fn drop(&mut self) {
        if let Some(object) = living(self.instance_id_unchecked()) {
            // SAFETY: the object lives. This calls `unbound`, as freeing it would have.
            unsafe { sys::interface_fn!(object_free_instance_binding)(object, self.token()) };
        }
        FREED.fetch_sub(1, Ordering::Relaxed);
    }
}

impl<T: GodotClass> Deref for Held<T> {
    type Target = Gd<T>;

    #[inline(always)]
    fn deref(&self) -> &Gd<T> {
        &self.object
    }
}

impl<T: GodotClass> DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut Gd<T> {
        &mut self.object
    }
}
