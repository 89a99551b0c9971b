//! Where the code below the arena reaches the node classes above it.

use godot::prelude::*;
use riposte_core::Event;

use super::{lookup, wiring};
use crate::combo::ComboTracker;
use crate::fighter::BattleFighter;
use crate::node::Link;
use crate::signals::Signals;
use crate::stage::{Floor, Hooks, Nodes, Seat, Stage};
use crate::wiring::{Family, body_of};
use crate::{places, tactics};

impl Hooks for Nodes {
    type Places = places::Map;
    type Tactics = tactics::Tacticians;

    fn stage_of(node: &Gd<Node>) -> Stage {
        lookup::of(node).bind().stage()
    }

    fn seat_of(fighter: Link<Node>) -> Option<Seat> {
        Some(fighter.get_as::<BattleFighter>()?.bind().seat())
    }

    fn forward(floor: &mut Floor, events: Vec<Event>) -> Signals {
        let mut signals = places::tell_housing(floor);
        signals.append(floor.translate(events));
        signals
    }

    fn end_replay(stage: &Stage) -> Signals {
        stage.change_quietly(|floor| floor.end_replay(stage)).unwrap_or_default()
    }

    fn wire_fighter(fighter: Gd<Node>) {
        let family = Family::under(body_of(&fighter).unwrap_or(fighter.clone()));
        wiring::wire_fighter(fighter.cast(), &family);
    }

    fn book_changed(reader: Link<Node>) -> Signals {
        match reader.get_as() {
            Some(fighter) => BattleFighter::read_book(fighter),
            None => reader.get_as().map(ComboTracker::read_book).unwrap_or_default(),
        }
    }

    fn reset_places(node: &Gd<Node>, book: Link<Node>) -> Signals {
        places::forget(node, book.recast())
    }
}
