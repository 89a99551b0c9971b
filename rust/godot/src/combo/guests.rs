//! A ComboBook whose fighter is another peer's. It shows that player's progress, and must never put
//! it in this player's save.

use godot::prelude::*;
use riposte_core::{FighterId, Milestone};

use super::ComboBook;
use crate::engine::signals::Signals;
use crate::host::{Hooks, Host, Nodes, Role};

impl ComboBook {
    /// Gives a fighter's book node what the battle has written.
    pub fn hand_back(host: &Host, id: FighterId, milestones: Vec<Milestone>) -> Option<Signals> {
        let actor = host.actors.get(id)?;
        let mut node = actor.parts.book.get_as::<Self>()?;
        let written = match (host.is_local(id), host.role()) {
            (true, Some(Role::Client(client))) => client.book(id)?,
            (true, _) => host.battle.fighter(id).ok()?.book()?,
            (false, _) => {
                // One that lies outside the body, such as an autoload, is this player's.
                actor.named_node().get()?.is_ancestor_of(&node).then_some(())?;
                let own = node.bind().book.clone();
                node.bind_mut().set_aside.get_or_insert(own);
                host.battle.fighter(id).ok()?.book()?
            }
        };
        Some(Self::adopt(node, written, milestones))
    }

    /// Brings its own progress back, as its fighter comes to this peer.
    pub fn reclaim(mut this: Gd<Self>) -> Signals {
        let own = this.bind_mut().set_aside.take();
        own.map(|own| Self::adopt(this, &own, Vec::new())).unwrap_or_default()
    }

    pub(super) fn is_guest(this: &Gd<Self>) -> bool {
        let readers = this.bind().readers.clone();
        let is_in_others_body = |it: crate::host::FighterHandle| {
            let body = it.shared.read(|host| host.actors.get(it.id)?.named_node().get()).flatten();
            !it.is_local() && body.is_some_and(|body| body.is_ancestor_of(this))
        };
        this.bind().set_aside.is_some()
            || readers.into_iter().filter_map(Nodes::handle_of).any(is_in_others_body)
    }
}
