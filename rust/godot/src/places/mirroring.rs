//! Places in a battle that is only shown, a server's or a replay's. They decide nothing there, but
//! their enemies still need bodies.

use godot::prelude::*;
use riposte_core::{FighterId, PlaceId, Wanted};

use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::host::{Host, SharedHost};

/// Takes away the enemies that the places have made for this peer's own fight.
pub fn clear_places(shared: &SharedHost) {
    let entries = shared
        .read(|host| Vec::from_iter(host.places.entries.values().map(|it| (it.node, it.clean_up))));
    entries.into_iter().flatten().for_each(|(node, clean_up)| clean_up(node));
}

/// Adds a body for each place, ticket and kind of enemy. One that can't be made is an empty link.
pub fn make_enemies(shared: &SharedHost, all: &[(PlaceId, u32, Wanted)]) -> Vec<Link<Node>> {
    shared.change_quietly(|host| {
        host.places.coming = all.iter().map(|it| (it.0, it.2.clone())).collect()
    });
    let make = |(place, ticket, wanted): &(PlaceId, u32, Wanted)| {
        let entry =
            shared.read(|host| host.places.entries.get(place).map(|it| (it.node, it.add_body)));
        entry.flatten().map(|(node, add_body)| add_body(node, *ticket, wanted)).unwrap_or_default()
    };
    let bodies = all.iter().map(make).collect();
    shared.change_quietly(|host| host.places.coming.clear());
    bodies
}

pub fn dismiss_enemy(host: &Host, id: FighterId, out: &mut Signals) {
    if let Some((shared, actor)) = host.share().zip(host.actors.get(id)) {
        let body = actor.named_node();
        out.then(move || super::fights::dismiss(&shared, body));
    }
}

/// Brings the places' own nodes into line with the server's state of them.
pub fn show_places_anew(host: &Host) -> Signals {
    let mut signals = Signals::default();
    for entry in host.places.entries.values() {
        let (node, rewound) = (entry.node, entry.rewound);
        signals.then(move || rewound(node));
    }
    signals
}
