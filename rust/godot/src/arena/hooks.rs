//! Where the code below the arena reaches the node classes above it.

use godot::prelude::*;
use riposte_core::Event;

use super::{lookup, wiring};
use crate::combo::ComboTracker;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{FighterHandle, Hooks, Host, Nodes, SharedHost};
use crate::wiring::{Siblings, body_of};
use crate::{places, tactics};

impl Hooks for Nodes {
    type Places = places::Registry;
    type Tactics = tactics::TacticsNodes;

    fn host_of(node: &Gd<Node>) -> SharedHost {
        lookup::of(node).bind().shared()
    }

    fn handle_of(fighter: Link<Node>) -> Option<FighterHandle> {
        Some(fighter.get_as::<BattleFighter>()?.bind().handle())
    }

    fn forward(host: &mut Host, events: Vec<Event>) -> Signals {
        host.forward(events)
    }

    fn end_replay(shared: &SharedHost) -> Signals {
        shared.change_quietly(|host| host.end_replay(shared)).unwrap_or_default()
    }

    fn fighter_left(shared: &SharedHost, id: riposte_core::FighterId) {
        super::sync::fighter_left(shared, id);
    }

    fn wire_fighter(fighter: Gd<Node>) {
        let siblings = Siblings::under(body_of(&fighter).unwrap_or(fighter.clone()));
        wiring::wire_fighter(fighter.cast(), &siblings);
    }

    fn book_changed(reader: Link<Node>) -> Signals {
        match reader.get_as() {
            Some(fighter) => BattleFighter::read_book(fighter),
            None => reader.get_as().map(ComboTracker::read_book).unwrap_or_default(),
        }
    }

    fn reset_places(node: &Gd<Node>, book: Link<Node>) -> Signals {
        places::forget(node, book.cast())
    }
}
