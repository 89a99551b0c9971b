//! What joins a placed enemy to the rest of its level. A packed scene can't hold that, so each copy
//! is joined anew.

use godot::builtin::AnyArray;
use godot::classes::object::ConnectFlags;
use godot::obj::EngineBitfield;
use godot::prelude::*;

use super::packing::{parts_of, stored_objects};
use crate::engine::node::{Link, is_freed};

/// One end of a connection that was made in the editor.
enum End {
    /// A part of the enemy.
    Inside(NodePath),
    Outside(Link<Node>),
}

struct Connection {
    from: End,
    signal: StringName,
    to: End,
    method: StringName,
    bound: VarArray,
    unbound: usize,
    flags: u32,
}

#[derive(Default)]
pub(super) struct OutsideLinks {
    connections: Vec<Connection>,
    /// The exported properties that refer to nodes outside: the part, the property and its value.
    references: Vec<(NodePath, StringName, Variant)>,
}

impl End {
    fn of(enemy: &Gd<Node>, node: &Gd<Node>) -> Self {
        match node == enemy || enemy.is_ancestor_of(node) {
            true => Self::Inside(enemy.get_path_to(node)),
            false => Self::Outside(Link::to(node)),
        }
    }

    fn is_outside(&self) -> bool {
        matches!(self, Self::Outside(_))
    }

    fn find(&self, copy: &Gd<Node>) -> Option<Gd<Node>> {
        match self {
            Self::Inside(path) => copy.get_node_or_null(path),
            Self::Outside(node) => node.get(),
        }
    }
}

impl OutsideLinks {
    /// Takes them off the enemy.
    pub fn cut(enemy: &Gd<Node>) -> Self {
        let mut outside_links = Self::default();
        for mut part in parts_of(enemy) {
            let signals = part.get_signal_list();
            let names = signals.iter_shared().filter_map(|it| it.get("name"));
            let outgoing =
                names.map(|it| part.get_signal_connection_list(&StringName::from(&it.stringify())));
            let lists: Vec<_> = outgoing.chain([part.get_incoming_connections()]).collect();
            for connection in lists.iter().flat_map(Array::iter_shared) {
                outside_links.connections.extend(cut_connection(enemy, &connection));
            }
            for (property, value) in stored_objects(&part.clone().upcast()) {
                if nodes_in(&value).iter().any(|it| End::of(enemy, it).is_outside()) {
                    // An array is emptied in place, since it may be typed.
                    let kept = match value.try_to::<AnyArray>() {
                        Ok(mut list) => {
                            let kept = list.duplicate_shallow().to_variant();
                            list.clear();
                            kept
                        }
                        Err(_) => {
                            part.set(&property, &Variant::nil());
                            value
                        }
                    };
                    outside_links.references.push((enemy.get_path_to(&part), property, kept));
                }
            }
        }
        outside_links
    }

    pub fn has_references(&self) -> bool {
        !self.references.is_empty()
    }

    /// Makes the copy's references to another placed enemy, or to its parts, refer to that one's copy.
    pub fn follow(&self, copy: &Gd<Node>, placed: &Gd<Node>, its_copy: &Gd<Node>) {
        let swap = |value: Variant| match nodes_in(&value).first().map(|it| End::of(placed, it)) {
            Some(end @ End::Inside(_)) => Some(end.find(its_copy).to_variant()),
            _ => None,
        };
        for (path, property, value) in &self.references {
            let Some(mut part) = copy.get_node_or_null(path) else { continue };
            let Ok(list) = value.try_to::<AnyArray>() else {
                swap(value.clone()).inspect(|it| part.set(property, it));
                continue;
            };
            let own = part.get(property);
            for (index, new) in list.iter_shared().map(swap).enumerate() {
                if let Some(new) =
                    new.filter(|_| own.try_to::<AnyArray>().is_ok_and(|it| index < it.len()))
                {
                    own.call("set", &[(index as i64).to_variant(), new]);
                }
            }
        }
    }

    pub fn tie(&self, copy: &Gd<Node>) {
        for it in &self.connections {
            let Some((mut from, to)) = it.from.find(copy).zip(it.to.find(copy)) else { continue };
            let mut handler = to.callable(&it.method);
            if !it.bound.is_empty() {
                handler = handler.bindv(&it.bound);
            }
            if it.unbound > 0 {
                handler = handler.unbind(it.unbound);
            }
            from.connect_flags(&it.signal, &handler, ConnectFlags::from_ord(it.flags.into()));
        }
        for (path, property, value) in self.references.iter().filter(|it| !is_freed(&it.2)) {
            let own = value.try_to::<AnyArray>().map(|it| it.duplicate_shallow().to_variant());
            if let Some(mut part) = copy.get_node_or_null(path) {
                part.set(property, own.as_ref().unwrap_or(value));
            }
        }
    }
}

fn nodes_in(value: &Variant) -> Vec<Gd<Node>> {
    let values =
        value.try_to::<AnyArray>().map_or(vec![value.clone()], |it| it.iter_shared().collect());
    values.iter().filter(|it| !is_freed(it)).filter_map(|it| it.try_to().ok()).collect()
}

fn cut_connection(enemy: &Gd<Node>, connection: &VarDictionary) -> Option<Connection> {
    let signal: Signal = connection.get("signal")?.try_to().ok()?;
    let handler: Callable = connection.get("callable")?.try_to().ok()?;
    let flags: u32 = connection.get("flags")?.try_to().ok()?;
    let from = End::of(enemy, &signal.object()?.try_cast().ok()?);
    let to = End::of(enemy, &handler.object()?.try_cast().ok()?);
    let is_persistent = u64::from(flags) & ConnectFlags::PERSIST.ord() != 0;
    if !is_persistent || from.is_outside() == to.is_outside() {
        return None;
    }
    let method = handler.method_name()?;
    let bound = handler.get_bound_arguments();
    let unbound =
        handler.to_variant().call("get_unbound_arguments_count", &[]).try_to::<u32>().ok()?
            as usize;
    signal.disconnect(&handler);
    Some(Connection { from, signal: signal.name(), to, method, bound, unbound, flags })
}
