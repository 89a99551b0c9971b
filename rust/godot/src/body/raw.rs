//! The engine methods that a crowd calls for its bodies, without gdext's wrappers.

use std::ops::Range;
use std::ptr;

use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D,
};
use godot::prelude::*;
use godot::sys::GodotFfi;
use riposte_core::prefetch;

use crate::body::Placement;
use crate::engine::held::Held;
use crate::engine::raw::{living, methods};

methods! {
    GET_TRANSFORM: "Node3D", "get_global_transform", 3229777777;
    SET_TRANSFORM: "Node3D", "set_global_transform", 2952846383;
    FLAT_TRANSFORM: "CanvasItem", "get_global_transform", 3814499831;
    FLAT_MOVE: "Node2D", "set_global_position", 743155724;
    FLAT_FROM: "PhysicsRayQueryParameters2D", "set_from", 743155724;
    FLAT_TO: "PhysicsRayQueryParameters2D", "set_to", 743155724;
    FLAT_RAY: "PhysicsDirectSpaceState2D", "intersect_ray", 1590275562;
    SOLID_FROM: "PhysicsRayQueryParameters3D", "set_from", 3460891852;
    SOLID_TO: "PhysicsRayQueryParameters3D", "set_to", 3460891852;
    SOLID_RAY: "PhysicsDirectSpaceState3D", "intersect_ray", 3957970750;
}

const _: () = assert!(size_of::<Placement>() == size_of::<Transform3D>());

/// About where a Node3D has its tree and its transforms, in a release build of Godot 4.6. They are only
/// prefetched, so another layout costs nothing but the gain.
const TREE_AT: usize = 0x1b8;
const TRANSFORMS_AT: Range<usize> = 0x348..0x430;

#[inline(always)]
pub fn prefetch_tree(node: &Gd<Node3D>) {
    prefetch::line(node.obj_sys().wrapping_byte_add(TREE_AT));
}

#[inline(always)]
pub fn prefetch_transforms(node: &Gd<Node3D>) {
    prefetch::bytes(node.obj_sys().wrapping_byte_add(TRANSFORMS_AT.start), TRANSFORMS_AT.len());
}

/// That of a freed node is not a number.
#[inline(always)]
pub fn global_transform(node: &Held<Node3D>) -> Placement {
    let mut placement = Placement::NOWHERE;
    let result = (&raw mut placement).cast();
    // SAFETY: it takes nothing, and returns a Transform3D.
    unsafe { GET_TRANSFORM.call(node.living(), ptr::null::<()>(), result) };
    placement
}

#[inline(always)]
pub fn set_global_transform(node: &Held<Node3D>, placement: &Placement) {
    // SAFETY: it takes a Transform3D, and returns nothing.
    unsafe { SET_TRANSFORM.call(node.living(), placement, ptr::null_mut()) };
}

/// That of a freed node is not a number.
#[inline(always)]
pub fn flat_transform(node: &Held<Node2D>) -> Transform2D {
    let nowhere = Vector2::new(f32::NAN, f32::NAN);
    let mut transform = Transform2D::from_cols(nowhere, nowhere, nowhere);
    // SAFETY: it takes nothing, and returns a Transform2D.
    unsafe { FLAT_TRANSFORM.call(node.living(), ptr::null::<()>(), (&raw mut transform).cast()) };
    transform
}

#[inline(always)]
pub fn set_flat_position(node: &Held<Node2D>, position: Vector2) {
    // SAFETY: it takes a Vector2, and returns nothing.
    unsafe { FLAT_MOVE.call(node.living(), &position, ptr::null_mut()) };
}

macro_rules! rays {
    ($($name:ident: $space:ty, $query:ty, $point:ty, $from:ident, $to:ident, $ray:ident;)*) => {$(
        pub fn $name(space: &Gd<$space>, query: &Gd<$query>, line: [$point; 2]) -> VarDictionary {
            let (mut hit, object) = (VarDictionary::new(), query.obj_sys());
            // SAFETY: the first two take a point and return nothing. The third takes the query,
            // which is kept alive by its count, and assigns to a Dictionary.
            unsafe {
                $from.call(Some(object), &line[0], ptr::null_mut());
                $to.call(Some(object), &line[1], ptr::null_mut());
                $ray.call(living(space.instance_id_unchecked()), &object, hit.sys_mut());
            }
            hit
        }
    )*};
}

rays! {
    flat_ray: PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D, Vector2, FLAT_FROM, FLAT_TO, FLAT_RAY;
    solid_ray: PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, Vector3, SOLID_FROM, SOLID_TO, SOLID_RAY;
}
