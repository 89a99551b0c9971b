//! Fitting a restored battle's places to the nodes that there are. They are matched by path.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_core::{Id, PlaceId};

use super::Place;
use super::map::Pin;
use crate::node::Link;
use crate::signals::Signals;
use crate::stage::Floor;

pub(super) fn reseat<T: Place>(node: Link<Node>, id: PlaceId) {
    node.recast::<T>().get().into_iter().for_each(|mut it| it.bind_mut().post_mut().id = id);
}

/// A node's properties are not in a snapshot, so the battle is told them as they are now.
pub(super) fn resume<T: Place>(node: Link<Node>) {
    let this = || node.recast::<T>().get().filter(|it| it.bind().post().is_pinned);
    let described = this().map(|mut it| super::describe(&mut *it.bind_mut()));
    described.into_iter().for_each(|(_already_reported, signals)| signals.emit());
    this().into_iter().for_each(T::rewound);
}

pub fn place_paths(floor: &mut Floor) -> Vec<(Id, PlaceId)> {
    let names = floor.names_for(floor.map.pins.values().map(|pin| (pin.node, &pin.name)));
    let named = floor.map.pins.iter_mut().zip(names).map(|((&id, pin), name)| {
        pin.name = name.clone();
        (name, id)
    });
    named.collect()
}

/// A place whose node is gone is removed, and a node that the snapshot lacks starts as new.
pub fn recast_places(floor: &mut Floor, saved: Vec<(Id, PlaceId)>) -> Signals {
    let mut saved: BTreeMap<Id, PlaceId> = saved.into_iter().collect();
    place_paths(floor);
    for pin in std::mem::take(&mut floor.map.pins).into_values() {
        let id = saved.remove(&pin.name).unwrap_or_else(|| floor.battle.new_place());
        (pin.reseat)(pin.node, id);
        floor.map.pins.insert(id, pin);
    }
    saved.into_values().for_each(|id| floor.housing.remove_place(&mut floor.battle, id));
    floor.battle.take_events();
    super::map::move_sites(floor);
    resume_places(floor)
}

pub fn resume_places(floor: &Floor) -> Signals {
    let mut signals = Signals::default();
    for &Pin { node, resume, .. } in floor.map.pins.values() {
        signals.then(move || resume(node));
    }
    signals
}
