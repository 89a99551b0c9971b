//! Looking along a line for what is in the way.

use std::cell::RefCell;

use godot::classes::{
    CollisionObject2D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, TileData, TileSet,
};
use godot::obj::NewGd;
use godot::prelude::*;
use riposte_core::{FighterId, Vec3};
use rustc_hash::FxHashMap;

use super::navigation::Maps;
use super::{Body, Kind, raw};
use crate::engine::names::key;
use crate::space::{Scale, point_from, to_flat, vector3};

/// How many colliders a ray sees through. A ragdoll has dozens.
const MOST_SEEN_THROUGH: usize = 256;

/// What the bodies of one step share.
pub struct Surroundings<'a> {
    pub fighters: &'a FxHashMap<InstanceId, FighterId>,
    pub scale: Scale,
    pub wall_mask: u32,
    /// Whether any body has found a floor. In a scene with none, nobody falls.
    pub has_floors: bool,
    pub rays: Rays,
    pub maps: &'a RefCell<Maps>,
}

impl Surroundings<'_> {
    /// Whatever isn't a fighter or a part of one, and doesn't move about as one does.
    pub(super) fn is_wall(&self, collider: Option<&Gd<Object>>) -> bool {
        const MOVERS: [&str; 5] =
            ["CharacterBody2D", "CharacterBody3D", "RigidBody2D", "RigidBody3D", "PhysicalBone3D"];
        // Most are static, which one question settles.
        let stays = |it: &Gd<Object>| {
            it.is_class("StaticBody3D") || !MOVERS.iter().any(|&class| it.is_class(class))
        };
        collider.is_none_or(stays) && !self.is_of_a_fighter(collider)
    }

    pub(super) fn is_of_a_fighter(&self, collider: Option<&Gd<Object>>) -> bool {
        let node = collider.and_then(|it| it.clone().try_cast::<Node>().ok());
        let mut line = std::iter::successors(node, |it| it.get_parent());
        line.any(|it| self.fighters.contains_key(&it.instance_id()))
    }
}

/// A world's space, and a query to ask it with.
struct Caster<Space: GodotClass, Query: GodotClass> {
    viewport: Option<InstanceId>,
    mask: u32,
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
    ($($kind:ident: $node:ty, $point:ty, $world:ident, $cast:ident;)*) => {$(
        fn $kind(
            &self,
            (node, viewport): (&Gd<$node>, Option<InstanceId>),
            line: [$point; 2],
            mask: u32,
            skip: &[Rid],
        ) -> Option<VarDictionary> {
            let mut kept = self.$kind.borrow_mut();
            if kept.as_ref().is_none_or(|it| it.viewport != viewport) {
                let space = node.$world()?.get_direct_space_state()?;
                *kept = Some(Caster { viewport, mask: u32::MAX, space, query: NewGd::new_gd() });
            }
            let Caster { space, query, mask: last_mask, .. } = kept.as_mut()?;
            if std::mem::replace(last_mask, mask) != mask {
                query.set_collision_mask(mask);
            }
            if skip.is_empty() {
                return Some(raw::$cast(space, query, line));
            }
            query.set_exclude(&skip.iter().copied().collect());
            let hit = raw::$cast(space, query, line);
            query.set_exclude(&Array::new());
            Some(hit)
        }
    )*};
}

impl Rays {
    casts! {
        flat: Node2D, Vector2, get_world_2d, flat_ray;
        solid: Node3D, Vector3, get_world_3d, solid_ray;
    }
}

/// What a ray has met. Each part is read only when it is needed.
pub struct RayHit(VarDictionary, Scale);

impl RayHit {
    pub fn point(&self) -> Vec3 {
        self.0.get(&key("position")).and_then(|it| point_from(&it, self.1)).unwrap_or_default()
    }

    pub fn normal(&self) -> Vec3 {
        self.0
            .get(&key("normal"))
            .and_then(|it| point_from(&it, self.1.unscaled()))
            .unwrap_or_default()
    }

    pub fn rid(&self) -> Rid {
        self.0.get(&key("rid")).and_then(|it| it.try_to().ok()).unwrap_or(Rid::Invalid)
    }

    pub fn collider(&self) -> Option<Gd<Object>> {
        self.0.get(&key("collider"))?.try_to().ok()
    }

    fn is_one_way(&self) -> bool {
        if let Some(tiles) =
            self.collider().filter(|it| it.is_class("TileMapLayer") || it.is_class("TileMap"))
        {
            return is_one_way_tile(
                tiles,
                to_flat(self.point(), self.1) - to_flat(self.normal(), self.1.unscaled()) * 0.1,
            ) == Some(true);
        }
        let body = self.collider().and_then(|it| it.try_cast::<CollisionObject2D>().ok());
        let shape = self.0.get(&key("shape")).and_then(|it| it.try_to::<i32>().ok());
        body.zip(shape).is_some_and(|(body, shape)| {
            body.is_shape_owner_one_way_collision_enabled(body.shape_find_owner(shape))
        })
    }
}

/// Whether the tile at a global point has only one-way polygons.
fn is_one_way_tile(mut tiles: Gd<Object>, point: Vector2) -> Option<bool> {
    let local = tiles.call("to_local", vslice![point]);
    let cell = tiles.call("local_to_map", &[local]);
    let layers = tiles.is_class("TileMap").then(|| tiles.call("get_layers_count", &[]).to::<i32>());
    let mut data =
        |args: &[Variant]| tiles.call("get_cell_tile_data", args).try_to::<Gd<TileData>>().ok();
    let found: Vec<_> = match layers {
        Some(count) => (0..count).filter_map(|layer| data(vslice![layer, cell])).collect(),
        None => Vec::from_iter(data(&[cell])),
    };
    let physics = 0..tiles.get("tile_set").try_to::<Gd<TileSet>>().ok()?.get_physics_layers_count();
    let mut polygons = found.iter().flat_map(|tile| {
        let of_layer = move |layer| {
            (0..tile.get_collision_polygons_count(layer))
                .map(move |it| tile.is_collision_polygon_one_way(layer, it))
        };
        physics.clone().flat_map(of_layer)
    });
    Some(polygons.next()? && polygons.all(|it| it))
}

impl Body {
    /// The first thing along a line that passes `stops`.
    pub(super) fn cast(
        &self,
        line: [Vec3; 2],
        mask: u32,
        around: &Surroundings,
        stops: impl Fn(&RayHit) -> bool,
    ) -> Option<RayHit> {
        let (rays, scale, mut seen_through) = (&around.rays, around.scale, Vec::new());
        while seen_through.len() < MOST_SEEN_THROUGH {
            let hit = match &self.kind {
                Kind::Flat(node) => rays.flat(
                    (node, self.viewport),
                    line.map(|it| to_flat(it, scale)),
                    mask,
                    &seen_through,
                ),
                Kind::Solid(node) => {
                    rays.solid((node, self.viewport), line.map(vector3), mask, &seen_through)
                }
            };
            let hit = RayHit(hit.filter(|it| !it.is_empty())?, scale);
            if stops(&hit) {
                return Some(hit);
            }
            seen_through.push(hit.rid());
        }
        None
    }

    /// How far along a line the first wall is, and its normal. A one-way platform is none.
    pub fn first_wall(&self, from: Vec3, to: Vec3, around: &Surroundings) -> Option<(f32, Vec3)> {
        let depth = if self.is_flat() { around.scale.depth() } else { Vec3::ZERO };
        let [from, to] = [from, to].map(|it| it * (Vec3::ONE - depth));
        if around.wall_mask == 0 || from.abs_diff_eq(to, 1e-4) || !self.is_present() {
            return None;
        }
        let is_wall = |it: &RayHit| {
            around.is_wall(it.collider().as_ref()) && !(self.is_flat() && it.is_one_way())
        };
        let hit = self.cast([from, to], around.wall_mask, around, is_wall)?;
        Some((from.distance(hit.point()) / from.distance(to), hit.normal()))
    }

    /// The level of what static ground there is within `reach` above or below a point.
    pub fn floor_near(&self, point: Vec3, reach: f32, around: &Surroundings) -> Option<f32> {
        (self.has_height(around.scale) && self.is_present()).then_some(())?;
        let line = [reach, -reach].map(|it| point + Vec3::Y * it);
        let hit =
            self.cast(line, around.wall_mask, around, |it| around.is_wall(it.collider().as_ref()))?;
        Some(hit.point().y)
    }
}
