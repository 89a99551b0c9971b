//! The few engine methods that a crowd calls thousands of times in a step.
//!
//! gdext's own calls take a global lock and build the class's name each time, which costs more than
//! the engine's work. These make only the check that the object still lives.

use std::ptr;
use std::sync::LazyLock;

use godot::prelude::*;
use godot::sys;

use crate::body::Placement;

struct Method(sys::GDExtensionMethodBindPtr);

// SAFETY: a method bind is immutable, and lasts as long as the engine.
unsafe impl Send for Method {}
unsafe impl Sync for Method {}

/// The hash is the signature's, from `extension_api.json`. The engine keeps old ones working.
macro_rules! methods {
    ($($name:ident: $class:literal, $method:literal, $hash:literal;)*) => {$(
        static $name: LazyLock<Method> = LazyLock::new(|| Method::find($class, $method, $hash));
    )*};
}

methods! {
    GET_TRANSFORM: "Node3D", "get_global_transform", 3229777777;
    SET_TRANSFORM: "Node3D", "set_global_transform", 2952846383;
}

const _: () = assert!(size_of::<Placement>() == size_of::<Transform3D>());

impl Method {
    fn find(class: &str, method: &str, hash: i64) -> Self {
        let names = [class, method].map(StringName::from);
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(
                names[0].string_sys(),
                names[1].string_sys(),
                hash,
            )
        };
        assert!(!bind.is_null(), "the engine has no {class}.{method}");
        Self(bind)
    }

    /// # Safety
    /// The object must be of the method's class, and the pointers what its signature asks for.
    #[inline]
    unsafe fn call<T>(&self, on: InstanceId, argument: *const T, result: sys::GDExtensionTypePtr) {
        let (arguments, Some(object)) = ([argument.cast()], living(on)) else { return };
        unsafe {
            sys::interface_fn!(object_method_bind_ptrcall)(
                self.0,
                object,
                arguments.as_ptr(),
                result,
            )
        }
    }
}

/// Ids are never reused, so what this finds is the same object.
#[inline]
fn living(id: InstanceId) -> Option<sys::GDExtensionObjectPtr> {
    // SAFETY: any id may be looked up.
    let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id.to_i64() as u64) };
    (!object.is_null()).then_some(object)
}

/// That of a freed node is not a number.
#[inline]
pub fn global_transform(node: &Gd<Node3D>) -> Placement {
    let mut placement = Placement::NOWHERE;
    let result = (&raw mut placement).cast();
    // SAFETY: it takes nothing, and returns a Transform3D.
    unsafe { GET_TRANSFORM.call(node.instance_id_unchecked(), ptr::null::<()>(), result) };
    placement
}

#[inline]
pub fn set_global_transform(node: &Gd<Node3D>, placement: &Placement) {
    // SAFETY: it takes a Transform3D, and returns nothing.
    unsafe { SET_TRANSFORM.call(node.instance_id_unchecked(), placement, ptr::null_mut()) };
}
