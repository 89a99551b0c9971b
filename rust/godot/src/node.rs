//! Holding, finding and blaming nodes, any of which a script may free at any time.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use godot::classes::Engine;
use godot::obj::WithBaseField;
use godot::prelude::*;
use riposte_core::{Error, Micros};

/// A reference to a node that reads as empty once the node is freed.
pub struct Link<T>(Option<InstanceId>, PhantomData<fn() -> T>);

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Link<T> {}

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> PartialEq for Link<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: GodotClass> Link<T> {
    pub fn to(node: &Gd<T>) -> Self {
        Self::maybe(Some(node))
    }

    pub fn maybe(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id_unchecked), PhantomData)
    }

    /// The same node as another class. If it is not one, the link reads as empty.
    pub fn recast<Other>(self) -> Link<Other> {
        Link(self.0, PhantomData)
    }

    pub fn id(self) -> Option<InstanceId> {
        self.0
    }

    pub fn get(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    pub fn variant(self) -> Variant {
        self.get().map(|node| node.to_variant()).unwrap_or_default()
    }
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Runs `work` while scripts and other nodes may bind this one.
pub fn unbound<T: WithBaseField, R>(node: &mut T, work: impl FnOnce(Gd<T>) -> R) -> R {
    let this = node.to_gd();
    let _reentrant = node.base_mut();
    work(this)
}

pub fn child_of_class<T: Inherits<Node>>(parent: &Gd<Node>) -> Option<Gd<T>> {
    children_of_class(parent).next()
}

pub fn children_of_class<T: Inherits<Node>>(
    parent: &Gd<Node>,
) -> impl Iterator<Item = Gd<T>> + use<T> {
    let children: Vec<Gd<Node>> = parent.get_children().iter_shared().collect();
    children.into_iter().filter_map(|child| child.try_cast().ok())
}

pub fn sibling<T: Inherits<Node>>(node: &Node) -> Option<Gd<T>> {
    child_of_class(&node.get_parent()?)
}

pub fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

/// The nodes of a class at any depth, those inside instanced scenes too.
pub fn descendants(node: &Gd<Node>, class: &str) -> Array<Gd<Node>> {
    node.find_children_ex("*").type_(class).owned(false).done()
}

/// The root of the scene that holds a node's scene, and so on up. A spawned node has none.
pub fn outermost_scene(node: &Node) -> Option<Gd<Node>> {
    std::iter::successors(node.get_owner(), |node| node.get_owner()).last()
}

/// A call on a node, to name in an error.
#[derive(Clone, Copy)]
pub struct Call {
    pub node: InstanceId,
    pub member: &'static str,
}

impl Call {
    pub fn on<T: GodotClass>(node: &Gd<T>, member: &'static str) -> Self {
        Self { node: node.instance_id_unchecked(), member }
    }

    pub fn of<T: WithBaseField>(node: &T, member: &'static str) -> Self {
        Self::on(&node.to_gd(), member)
    }

    pub fn fail(self, cause: impl Display) {
        let Ok(node) = Gd::<Node>::try_from_instance_id(self.node) else { return };
        let place = match node.is_inside_tree() {
            true => format!(" at {}", node.get_path()),
            // A scene sets properties before it is in the tree.
            false if !node.get_name().is_empty() => format!(" of the node {}", node.get_name()),
            false => String::new(),
        };
        godot_error!("{}.{}{place}: {cause}", node.get_class(), self.member);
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
pub struct Complaint(Option<Error>);

impl Complaint {
    pub fn note(&mut self, call: Call, result: Result<(), Error>) {
        let fault = result.err();
        fault.iter().filter(|_| fault != self.0).for_each(|fault| call.fail(fault));
        self.0 = fault;
    }
}

pub fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT
        && value.object_id_unchecked().is_some_and(|id| !id.lookup_validity())
}
