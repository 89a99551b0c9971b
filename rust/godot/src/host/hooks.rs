//! All that the code below the arena needs from the node classes above it. `arena/hooks.rs` supplies
//! it, so that imports go down only.

use godot::prelude::*;
use riposte_core::Event;

use super::{FighterHandle, Host, SharedHost};
use crate::engine::node::Link;
use crate::engine::signals::Signals;

/// The one implementor of [`Hooks`].
pub struct Nodes;

pub trait Hooks {
    /// What the encounter, hazard, prop and shrine nodes keep for each arena.
    type Places: Default;
    /// What the lock-on, reaction and armour nodes keep for each fighter.
    type Tactics: Default;

    /// The host of the arena that a node in the tree belongs to.
    fn host_of(node: &Gd<Node>) -> SharedHost;
    /// The handle of a `BattleFighter`, unless it has been freed.
    fn handle_of(fighter: Link<Node>) -> Option<FighterHandle>;
    /// Turns the battle's events into signals.
    fn forward(host: &mut Host, events: Vec<Event>) -> Signals;
    /// Gives the fight back, if a replay is playing.
    fn end_replay(shared: &SharedHost) -> Signals;
    /// Tells the other peers, or stops listening to them, as a fighter leaves the tree.
    fn fighter_left(shared: &SharedHost, id: riposte_core::FighterId);
    /// Links a `BattleFighter` that is outside the tree to its siblings.
    fn wire_fighter(fighter: Gd<Node>);
    /// Hands a book that has changed to a `BattleFighter` or a `ComboTracker` that uses it.
    fn book_changed(reader: Link<Node>) -> Signals;
    /// Makes every place as new, for a new game that is saved in `book`.
    fn reset_places(node: &Gd<Node>, book: Link<Node>) -> Signals;
}
