//! Checking what a script passes, and naming the node and the member in an error.

use std::fmt::Display;
use std::ops::RangeInclusive;

use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;
use riposte_core::{Error, Micros};

use crate::engine::node::is_freed;

pub const WRONG_THREAD: &str = "Riposte's nodes must be called on the main thread once they have \
    been in the tree; use call_deferred or set_deferred";

/// A call on a node, to name in an error.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub node: InstanceId,
    pub member: &'static str,
}

impl CallSite {
    pub fn on<T: GodotClass>(node: &Gd<T>, member: &'static str) -> Self {
        Self { node: node.instance_id_unchecked(), member }
    }

    pub fn of<T: WithBaseField>(node: &T, member: &'static str) -> Self {
        Self::on(&node.to_gd(), member)
    }

    pub fn fail(self, cause: impl Display) {
        self.place().inspect(|place| godot_error!("{place}: {cause}"));
    }

    pub fn warn(self, cause: impl Display) {
        self.place().inspect(|place| godot_warn!("{place}: {cause}"));
    }

    fn place(self) -> Option<String> {
        let node = Gd::<Node>::try_from_instance_id(self.node).ok()?;
        let place = match node.is_inside_tree() && is_main_thread() {
            true => format!(" at {}", node.get_path()),
            // A scene sets properties before it is in the tree.
            false if !node.get_name().is_empty() => format!(" of the node {}", node.get_name()),
            false => String::new(),
        };
        Some(format!("{}.{}{place}", node.get_class(), self.member))
    }

    /// Another thread may build a scene, but not change a node in the tree. If so, that is reported.
    pub fn is_on_right_thread(self) -> bool {
        let is_in_tree =
            || Gd::<Node>::try_from_instance_id(self.node).is_ok_and(|it| it.is_inside_tree());
        let is_right = is_main_thread() || !is_in_tree();
        self.check(is_right.then_some(()).ok_or(WRONG_THREAD)).is_some()
    }

    /// Reports an error, and turns it into `None`.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|cause| self.fail(cause)).ok()
    }

    /// Whether the value for a property is in its range. If not, that is reported.
    pub fn accepts(self, value: f64, range: RangeInclusive<f64>) -> bool {
        self.check(Error::check_range(self.member, value, range)).is_some()
    }

    /// The same, for a property in seconds.
    pub fn time(self, seconds: f64, range: RangeInclusive<f64>) -> Option<Micros> {
        self.accepts(seconds, range).then(|| Micros::from_seconds(seconds))
    }

    /// An argument that may be null. Nodes come as Variants, because Godot hands a typed
    /// parameter the address of a freed node unchecked.
    pub fn optional<T: Inherits<Node>>(self, name: &str, value: &Variant) -> Option<Option<Gd<T>>> {
        self.is_on_right_thread().then_some(())?;
        let class = T::class_id();
        self.check(match value.get_type() {
            VariantType::NIL => Ok(None),
            VariantType::OBJECT if value.object_id_unchecked().is_none() => Ok(None),
            VariantType::OBJECT if is_freed(value) => Err(format!("the {name} has been freed")),
            _ => value
                .try_to()
                .map(Some)
                .map_err(|_| format!("the {name} must be a {class}, not {value}")),
        })
    }

    pub fn required<T: Inherits<Node>>(self, name: &str, value: &Variant) -> Option<Gd<T>> {
        self.check(self.optional(name, value)?.ok_or(format!("the {name} is null")))
    }
}

/// What is wrong with a setting. Wiring happens often, and each fault is logged once.
#[derive(Default)]
pub struct LastError(Option<Error>);

impl LastError {
    pub fn is_clear(&self) -> bool {
        self.0.is_none()
    }

    pub fn note(&mut self, call: CallSite, result: Result<(), Error>) {
        let fault = result.err();
        fault.iter().filter(|_| fault != self.0).for_each(|fault| call.fail(fault));
        self.0 = fault;
    }
}
