//! The pick-ups in the tree. Each adventure looks once a frame for those that its player has come
//! near, so one that is idle costs only a look at its position.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_core::Vec3;

use super::BattlePickup;
use crate::adventure::BattleAdventure;
use crate::engine::node::{Link, is_processing};
use crate::host::{SharedHost, own_world};
use crate::space::{Scale, from_flat, placement, point3};

/// A parent outlasts its child's time in the tree.
enum Site {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

#[derive(Default)]
struct Entry {
    /// Set while it waits to be taken by touch.
    site: Option<Site>,
    adventure: Link<BattleAdventure>,
    radius: f32,
    is_touched: bool,
}

thread_local! {
    static IN_TREE: RefCell<BTreeMap<InstanceId, Entry>> = const { RefCell::new(BTreeMap::new()) };
}

pub(super) fn add(pickup: InstanceId) {
    IN_TREE.with_borrow_mut(|all| all.insert(pickup, Entry::default()));
}

pub(super) fn remove(pickup: InstanceId) {
    IN_TREE.with_borrow_mut(|all| all.remove(&pickup));
}

pub(super) fn all() -> Vec<InstanceId> {
    IN_TREE.with_borrow(|all| all.keys().copied().collect())
}

/// Says whom a pick-up waits for and where, or with no site that it doesn't.
pub(super) fn wait(
    pickup: InstanceId,
    site: Option<Gd<Node>>,
    adventure: Link<BattleAdventure>,
    radius: f32,
) {
    let site = site.and_then(|site| match site.try_cast() {
        Ok(solid) => Some(Site::Solid(solid)),
        Err(other) => other.try_cast().ok().map(Site::Flat),
    });
    IN_TREE.with_borrow_mut(|all| {
        if let Some(entry) = all.get_mut(&pickup) {
            *entry = Entry { site, adventure, radius, is_touched: entry.is_touched };
        }
    });
}

impl Site {
    fn position(&self, scale: Scale) -> Vec3 {
        match self {
            Self::Flat(node) => from_flat(node.get_global_position(), scale),
            Self::Solid(node) => point3(node.get_global_position()),
        }
    }
}

/// An adventure's work in each physics frame.
pub fn take_touched(adventure: Gd<Node>, _: f64) {
    let Ok(adventure) = adventure.try_cast::<BattleAdventure>() else { return };
    for pickup in newly_touched(&adventure).unwrap_or_default() {
        if let Ok(pickup) = Gd::<BattlePickup>::try_from_instance_id(pickup)
            && pickup.is_inside_tree()
        {
            BattlePickup::take(pickup);
        }
    }
}

fn newly_touched(adventure: &Gd<BattleAdventure>) -> Option<Vec<InstanceId>> {
    IN_TREE.with_borrow(|all| !all.is_empty()).then_some(())?;
    let body = adventure.bind().body().filter(|it| it.can_process())?;
    let scale = SharedHost::of(&body).read(|host| host.scale)?;
    let (player, me) = (placement(&body, scale)?.0, Link::to(adventure));
    let is_alive = adventure.bind().player_health() != Some(0.0);
    let can_be_taken = |id| {
        let pickup = Gd::<Node>::try_from_instance_id(id).ok().filter(|it| is_processing(it));
        pickup.and_then(|it| it.get_parent()).is_some_and(|it| own_world(&it) == own_world(&body))
    };
    let mut touched = Vec::new();
    IN_TREE.with_borrow_mut(|all| {
        for (&id, entry) in all.iter_mut().filter(|(_, it)| it.adventure == me) {
            let Some(site) = &entry.site else { continue };
            let is_near = is_alive && site.position(scale).distance(player) <= entry.radius;
            let is_touched = is_near && (entry.is_touched || can_be_taken(id));
            if !std::mem::replace(&mut entry.is_touched, is_touched) && is_touched {
                touched.push(id);
            }
        }
    });
    Some(touched)
}
