//! The enemies that a designer placed in an encounter. They are kept out of the tree and copied,
//! so that every attempt meets them as new.

use godot::classes::object::ConnectFlags;
use godot::obj::EngineBitfield;
use godot::prelude::*;

use crate::enemy::EnemyBrain;
use crate::node::{Link, child_of_class};

/// A connection made in the editor from a part of an enemy to a node outside it.
struct Wire {
    from: NodePath,
    signal: StringName,
    to: Callable,
    flags: u32,
}

pub struct Original {
    enemy: Link<Node>,
    pub parent: Link<Node>,
    wires: Vec<Wire>,
}

fn is_enemy(node: &Gd<Node>) -> bool {
    child_of_class::<EnemyBrain>(node).is_some() && !node.is_queued_for_deletion()
}

/// Another encounter's site keeps its own enemies.
fn enemies_under(node: &Gd<Node>, found: &mut Vec<Gd<Node>>) {
    if child_of_class::<super::encounter::BattleEncounter>(node).is_some() {
        return;
    }
    for child in node.get_children().iter_shared() {
        if is_enemy(&child) { found.push(child) } else { enemies_under(&child, found) }
    }
}

/// The enemies directly under a site, and then those under each of its other children.
pub fn waves_under(site: &Gd<Node>) -> Vec<Vec<Gd<Node>>> {
    let (loose, groups): (Vec<_>, Vec<_>) = site.get_children().iter_shared().partition(is_enemy);
    let grouped = groups.iter().map(|group| {
        let mut found = Vec::new();
        enemies_under(group, &mut found);
        found
    });
    std::iter::once(loose).chain(grouped).filter(|wave| !wave.is_empty()).collect()
}

fn unwire(enemy: &Gd<Node>, mut part: Gd<Node>, wires: &mut Vec<Wire>) {
    let signals = part.get_signal_list();
    for signal in signals.iter_shared().filter_map(|it| it.get("name")) {
        let signal = StringName::from(&signal.stringify());
        for connection in part.get_signal_connection_list(&signal).iter_shared() {
            let to: Option<Callable> = connection.get("callable").and_then(|it| it.try_to().ok());
            let flags: Option<u32> = connection.get("flags").and_then(|it| it.try_to().ok());
            let Some((to, flags)) = to.zip(flags) else { continue };
            let target = to.object().and_then(|it| it.try_cast::<Node>().ok());
            let leaves = target.is_some_and(|it| it != *enemy && !enemy.is_ancestor_of(&it));
            if leaves && u64::from(flags) & ConnectFlags::PERSIST.ord() != 0 {
                part.disconnect(&signal, &to);
                wires.push(Wire {
                    from: enemy.get_path_to(&part),
                    signal: signal.clone(),
                    to,
                    flags,
                });
            }
        }
    }
    part.get_children().iter_shared().for_each(|child| unwire(enemy, child, wires));
}

impl Original {
    pub fn take(site: &Gd<Node>, mut enemy: Gd<Node>) -> Option<Self> {
        // A copy's path may differ from one attempt to the next, and a captain's forms must not.
        let mut brain = child_of_class::<EnemyBrain>(&enemy)?;
        if brain.get("identity").stringify().is_empty() {
            let path = format!("{}/{}", site.get_path(), site.get_path_to(&enemy));
            brain.set("identity", &StringName::from(&path).to_variant());
        }
        let (mut parent, mut wires) = (enemy.get_parent()?, Vec::new());
        unwire(&enemy, enemy.clone(), &mut wires);
        let original = Self { enemy: Link::to(&enemy), parent: Link::to(&parent), wires };
        enemy.set_unique_name_in_owner(false);
        parent.remove_child(&enemy);
        Some(original)
    }

    pub fn copy(&self) -> Option<Gd<Node>> {
        let copy = self.enemy.get()?.duplicate_node();
        for wire in self.wires.iter().filter(|wire| wire.to.is_valid()) {
            let flags = ConnectFlags::from_ord(wire.flags.into());
            copy.get_node_or_null(&wire.from)
                .map(|mut it| it.connect_flags(&wire.signal, &wire.to, flags));
        }
        Some(copy)
    }

    pub fn free(&self) {
        self.enemy.get().filter(|it| it.get_parent().is_none()).into_iter().for_each(Gd::free);
    }
}
