//! Matching a restored battle's encounters, hazards and props to their nodes, by path.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_core::{Id, PlaceId};

use super::Place;
use super::registry::PlaceEntry;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::host::Host;

pub(super) fn set_id<T: Place>(node: Link<Node>, id: PlaceId) {
    if let Some(mut it) = node.cast::<T>().get() {
        it.bind_mut().handle_mut().id = id;
    }
}

/// A node's properties are not in a snapshot, so the battle is told them as they are now.
pub(super) fn resume<T: Place>(node: Link<Node>) {
    let this = || node.cast::<T>().get().filter(|it| it.bind().handle().is_in_arena);
    let described = this().map(|mut it| super::describe(&mut *it.bind_mut()));
    if let Some((_already_reported, signals)) = described {
        signals.emit();
    }
    if let Some(it) = this() {
        T::rewound(it);
    }
}

pub fn place_paths(host: &mut Host) -> Vec<(Id, PlaceId)> {
    let names = host.names_for(host.places.entries.values().map(|entry| (entry.node, &entry.name)));
    let named = host.places.entries.iter_mut().zip(names).map(|((&id, entry), name)| {
        entry.name = name.clone();
        (name, id)
    });
    named.collect()
}

/// A place whose node is gone is removed, and a node that the snapshot lacks starts as new.
pub fn match_places(host: &mut Host, saved: Vec<(Id, PlaceId)>) -> Signals {
    let mut saved: BTreeMap<Id, PlaceId> = saved.into_iter().collect();
    place_paths(host);
    for entry in std::mem::take(&mut host.places.entries).into_values() {
        let id = saved.remove(&entry.name).unwrap_or_else(|| host.battle.new_place());
        (entry.set_id)(entry.node, id);
        host.places.entries.insert(id, entry);
    }
    saved.into_values().for_each(|id| host.housing.remove_place(&mut host.battle, id));
    host.battle.take_events();
    super::registry::move_sites(host);
    resume_places(host)
}

pub fn resume_places(host: &Host) -> Signals {
    let mut signals = Signals::default();
    for &PlaceEntry { node, resume, .. } in host.places.entries.values() {
        signals.then(move || resume(node));
    }
    signals
}
