//! Bodies that another peer moves, and fighters that change hands.

use godot::classes::MultiplayerSynchronizer;
use godot::prelude::*;
use riposte_core::FighterId;
use riposte_core::net::Peer;

use crate::combo::ComboBook;
use crate::engine::node::{Link, descendants};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{Host, Replicated};

/// Many games send a script's variable, such as `synced_position`, and copy it to and from the body.
fn mirrors_position(body: &Gd<Node>, property: &str) -> bool {
    /// How far the copy may trail, in pixels and in metres.
    const NEAR: (f32, f32) = (32.0, 1.0);
    let value = body.get(property);
    let is_near = |own: Variant| match (value.try_to::<Vector2>(), value.try_to::<Vector3>()) {
        (Ok(it), _) => own.try_to().is_ok_and(|own| it.distance_to(own) <= NEAR.0),
        (_, Ok(it)) => own.try_to().is_ok_and(|own| it.distance_to(own) <= NEAR.1),
        _ => false,
    };
    property.contains("position")
        && ["position", "global_position"].map(|it| body.get(it)).into_iter().any(is_near)
}

pub(super) fn replicated(body: &Gd<Node>) -> Replicated {
    let mut found = Replicated::default();
    for node in descendants(body, "MultiplayerSynchronizer").iter_shared() {
        let node = node.cast::<MultiplayerSynchronizer>();
        let Some((root, config)) =
            node.get_node_or_null(&node.get_root_path()).zip(node.get_replication_config())
        else {
            continue;
        };
        for path in config.get_properties().iter_shared().filter(|it| it.get_subname_count() > 0) {
            let owner = if path.get_name_count() == 0 {
                Some(root.clone())
            } else {
                root.get_node_or_null(&path)
            };
            // One that is sent only with the spawn says nothing afterwards.
            let is_kept_up =
                config.clone().call("property_get_replication_mode", vslice![path]).booleanize();
            if owner.as_ref() == Some(body) && is_kept_up {
                let name = path.get_subname(0).to_string();
                let property = name.trim_start_matches("global_");
                if matches!(property, "position" | "transform") || mirrors_position(body, &name) {
                    found.position = Some(node.get_multiplayer_authority());
                }
                found.rotation |= matches!(
                    property,
                    "rotation" | "rotation_degrees" | "basis" | "quaternion" | "transform"
                );
            }
        }
    }
    found
}

impl Host {
    pub(super) fn replicated(&mut self, id: FighterId) -> Replicated {
        let look = || {
            self.actors
                .get(id)
                .and_then(|it| it.named_node().get())
                .map(|it| replicated(&it))
                .unwrap_or_default()
        };
        self.sync
            .online
            .as_mut()
            .map(|it| *it.replicated.entry(id).or_insert_with(look))
            .unwrap_or_default()
    }

    /// Has a body follow the battle, in all that the game doesn't replicate itself.
    pub(super) fn follow_body(&mut self, id: FighterId, is_unread: bool) {
        let replicated = self.replicated(id);
        if let Some(actor) = self.actors.get_mut(id) {
            actor.turns_body &= !replicated.rotation;
            actor.body.iter_mut().for_each(|it| it.is_unread = is_unread);
        }
        if replicated.position.is_none() {
            self.put_body(id, false);
        }
    }

    pub(super) fn put_body(&mut self, id: FighterId, jumped: bool) {
        let body = self.actors.get_mut(id).and_then(|it| it.body.as_mut());
        if let Some((body, fighter)) = body.zip(self.battle.fighter(id).ok()) {
            body.put(&fighter, None, self.scale, jumped);
        }
    }

    /// Says so if a player's fighter is new, or has changed hands.
    pub(super) fn note_owner(&mut self, id: FighterId, peer: Peer, out: &mut Signals) {
        let Some(online) = self.sync.online.as_mut() else { return };
        let (before, is_own) = (online.owners.insert(id, peer), peer == online.me);
        if before == Some(peer) {
            return;
        }
        // Its synchronizer may have changed hands with it.
        online.replicated.remove(&id);
        self.replicated(id);
        let Some(actor) = self.actors.get_mut(id) else { return };
        let (fighter, book) = (actor.fighter, actor.parts.book);
        actor.body.iter_mut().for_each(|it| it.is_unread = false);
        if is_own {
            out.append(book.get_as().map(ComboBook::reclaim).unwrap_or_default());
        } else if self.is_client() {
            out.append(ComboBook::hand_back(self, id, Vec::new()).unwrap_or_default());
        }
        // It may have had another player's options.
        if before.is_some() {
            out.then(move || _ = fighter.get_as().map(BattleFighter::rewire));
        }
        out.add(self.sync.node, "control_changed", vslice![fighter.variant(), peer]);
    }

    /// Makes every fighter this peer's own again, as it goes offline.
    pub(super) fn take_fighters_back(&mut self) -> Signals {
        let mut signals = Signals::default();
        for actor in self.actors.values_mut() {
            actor.body.iter_mut().for_each(|it| it.is_unread = false);
            signals.append(actor.parts.book.get_as().map(ComboBook::reclaim).unwrap_or_default());
        }
        let fighters: Vec<_> = self.fighter_nodes().collect();
        signals
            .then(|| fighters.into_iter().filter_map(Link::get_as).for_each(BattleFighter::rewire));
        signals
    }
}
