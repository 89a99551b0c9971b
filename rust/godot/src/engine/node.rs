//! Holding and finding nodes, any of which a script may free at any time.

use std::marker::PhantomData;

use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::obj::WithBaseField;
use godot::prelude::*;
use riposte_core::Presence;

use crate::engine::call::CallSite;
use crate::engine::lifetime::Hold;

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
    pub fn cast<Other>(self) -> Link<Other> {
        Link(self.0, PhantomData)
    }

    pub fn id(self) -> Option<InstanceId> {
        self.0
    }

    pub fn get(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    pub fn get_as<Other: GodotClass>(self) -> Option<Gd<Other>> {
        self.cast().get()
    }

    pub fn variant(self) -> Variant {
        self.get().map(|node| node.to_variant()).unwrap_or_default()
    }
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Runs `work` while scripts and other nodes may bind this one, or free it.
pub fn unbound<T: WithBaseField, R>(node: &mut T, work: impl FnOnce(Gd<T>) -> R) {
    let this = node.to_gd();
    if CallSite::on(&this, "set").is_on_right_thread() {
        let _held = Hold::on(this.instance_id());
        let _reentrant = node.base_mut();
        work(this);
    }
}

/// Runs `work` on the main thread at the end of the frame, if the node is still there.
pub fn later<T: GodotClass>(node: &Gd<T>, work: fn(Gd<T>)) {
    let node = Link::to(node);
    #[cfg(not(target_family = "wasm"))]
    let callable = Callable::from_sync_fn;
    #[cfg(target_family = "wasm")]
    let callable = Callable::from_fn;
    callable("riposte", move |_: &[&Variant]| _ = node.get().map(work)).call_deferred(&[]);
}

/// A node takes part while it processes. A pool usually parks its nodes by disabling them.
pub fn presence_of(node: &Gd<Node>) -> Presence {
    if !node.is_inside_tree() {
        return Presence::Absent;
    }
    if node.can_process() {
        return Presence::Active;
    }
    let mut modes =
        std::iter::once(node.clone()).chain(ancestors(node)).map(|it| it.get_process_mode());
    let is_disabled = modes.find(|&it| it != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED);
    if is_disabled { Presence::Absent } else { Presence::Frozen }
}

pub fn is_processing(node: &Node) -> bool {
    node.is_inside_tree() && node.can_process()
}

/// For a class that is above the caller, and so can't be imported.
pub fn child_by_class_name(parent: &Gd<Node>, class: &str) -> Option<Gd<Node>> {
    parent.get_children().iter_shared().find(|child| child.is_class(class))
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

pub fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT
        && value.object_id_unchecked().is_some_and(|id| !id.lookup_validity())
}
