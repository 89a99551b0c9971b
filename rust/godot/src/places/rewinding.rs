//! Fitting a restored battle's places to the nodes that there are. They are matched by path.

use godot::prelude::*;
use riposte_core::{Id, PlaceId};

use super::Place;
use crate::node::Link;
use crate::signals::Signals;
use crate::stage::Floor;

pub(super) fn reseat<T: Place>(node: Link<Node>, id: PlaceId) {
    node.recast::<T>().get().into_iter().for_each(|mut it| it.bind_mut().post_mut().id = id);
}

/// A node's properties are not in a snapshot, so the battle is told them as they are now.
pub(super) fn resume<T: Place>(node: Link<Node>) {
    let on_map = || node.recast::<T>().get().filter(|it| it.bind().post().is_on_map);
    let described = on_map().map(|mut it| super::describe(&mut *it.bind_mut()));
    described.into_iter().for_each(|(_already_reported, signals)| signals.emit());
    on_map().into_iter().for_each(T::rewound);
}

impl Floor {
    pub fn place_paths(&self) -> Vec<(Id, PlaceId)> {
        self.map.pins.iter().map(|pin| (self.path_to(pin.node), pin.id)).collect()
    }

    /// A place whose node is gone is removed, and a node that the snapshot lacks starts as new.
    pub fn recast_places(&mut self, mut saved: Vec<(Id, PlaceId)>) -> Signals {
        let mut signals = Signals::default();
        for (index, (path, _)) in self.place_paths().into_iter().enumerate() {
            let id = match saved.iter().position(|(saved, _)| *saved == path) {
                Some(found) => saved.swap_remove(found).1,
                None => self.battle.new_place(),
            };
            let pin = &mut self.map.pins[index];
            let (node, resume) = (pin.node, pin.resume);
            pin.id = id;
            (pin.reseat)(node, id);
            signals.then(move || resume(node));
        }
        saved.into_iter().for_each(|(_, id)| self.battle.remove_place(id));
        self.battle.take_events();
        self.move_sites();
        signals
    }
}
