//! Looking along a line for what is in the way.

use std::cell::RefCell;

use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D, Viewport,
};
use godot::obj::NewGd;
use godot::prelude::*;

use crate::engine::node::Link;

/// A viewport's space, and a query to ask it with.
struct Caster<Space: GodotClass, Query: GodotClass> {
    viewport: Link<Viewport>,
    space: Gd<Space>,
    query: Gd<Query>,
}

/// What one step's rays share, since making it costs more than casting one.
#[derive(Default)]
pub struct Rays {
    flat: RefCell<Option<Caster<PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D>>>,
    solid: RefCell<Option<Caster<PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D>>>,
}

macro_rules! casts {
    ($($kind:ident: $node:ty, $point:ty, $world:ident;)*) => {$(
        /// The first hit in the node's world, or an empty Dictionary.
        pub fn $kind(
            &self,
            node: &Gd<$node>,
            [from, to]: [$point; 2],
            mask: u32,
            skip: &[Rid],
        ) -> Option<VarDictionary> {
            let (viewport, mut kept) = (Link::to(&node.get_viewport()?), self.$kind.borrow_mut());
            if kept.as_ref().is_none_or(|it| it.viewport != viewport) {
                let space = node.$world()?.get_direct_space_state()?;
                *kept = Some(Caster { viewport, space, query: NewGd::new_gd() });
                kept.as_mut()?.query.set_collision_mask(mask);
            }
            let Caster { space, query, .. } = kept.as_mut()?;
            query.set_from(from);
            query.set_to(to);
            if skip.is_empty() {
                return Some(space.intersect_ray(&*query));
            }
            query.set_exclude(&skip.iter().copied().collect());
            let hit = space.intersect_ray(&*query);
            query.set_exclude(&Array::new());
            Some(hit)
        }
    )*};
}

impl Rays {
    casts! {
        flat: Node2D, Vector2, get_world_2d;
        solid: Node3D, Vector3, get_world_3d;
    }
}
