//! Calling the few engine methods that a crowd needs thousands of times in a step.
//!
//! gdext's own calls take a global lock and build the class's name each time, which costs more than
//! the engine's work. These are only given an object that still lives, or none.

use godot::prelude::*;
use godot::sys;

pub type Object = sys::GDExtensionObjectPtr;

pub struct Method(sys::GDExtensionMethodBindPtr);

// SAFETY: a method bind is immutable, and lasts as long as the engine.
unsafe impl Send for Method {}
unsafe impl Sync for Method {}

/// The hash is the signature's, from `extension_api.json`. The engine keeps old ones working.
macro_rules! methods {
    ($($name:ident: $class:literal, $method:literal, $hash:literal;)*) => {$(
        static $name: std::sync::LazyLock<$crate::engine::raw::Method> =
            std::sync::LazyLock::new(|| $crate::engine::raw::Method::find($class, $method, $hash));
    )*};
}
pub(crate) use methods;

impl Method {
    pub fn find(class: &str, method: &str, hash: i64) -> Self {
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

    /// With no object it does nothing.
    ///
    /// # Safety
    /// The object must live and be of the method's class, and the pointers what its signature asks for.
    #[inline(always)]
    pub unsafe fn call<T>(
        &self,
        on: Option<Object>,
        argument: *const T,
        result: sys::GDExtensionTypePtr,
    ) {
        let (arguments, Some(object)) = ([argument.cast()], on) else { return };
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
#[inline(always)]
pub fn living(id: InstanceId) -> Option<Object> {
    // SAFETY: any id may be looked up.
    let object = unsafe { sys::interface_fn!(object_get_instance_from_id)(id.to_i64() as u64) };
    (!object.is_null()).then_some(object)
}
