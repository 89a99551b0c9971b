//! A `CharacterBody`, 2D or 3D, in the core's metres.

use godot::classes::character_body_2d::{MotionMode as Motion2D, PlatformOnLeave as Leave2D};
use godot::classes::character_body_3d::{MotionMode as Motion3D, PlatformOnLeave as Leave3D};
use godot::classes::physics_server_2d::{BodyMode as Mode2D, BodyState as State2D};
use godot::classes::physics_server_3d::{BodyMode as Mode3D, BodyState as State3D};
use godot::classes::{CharacterBody2D, CharacterBody3D, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use riposte_core::{Affine3A, Vec3};

use crate::space::{Scale, from_flat, point3, to_flat, transform3, vector3};

pub struct Bump {
    pub normal: Vec3,
    /// The parts of the motion that were made, and not made.
    pub made: Vec3,
    pub left: Vec3,
    pub collider: Option<Gd<Object>>,
    pub rid: Rid,
}

/// A floor as the physics server has it.
pub struct FloorState {
    pub transform: Affine3A,
    /// At the point that was asked about.
    pub velocity: Vec3,
    pub is_static: bool,
}

pub trait Character {
    fn place(&self, scale: Scale) -> Vec3;
    fn put(&mut self, place: Vec3, scale: Scale);
    fn push(&mut self, motion: Vec3, scale: Scale) -> Option<Bump>;
    /// What a motion would meet. With none, one thing that it overlaps or touches.
    fn probe(&mut self, motion: Vec3, scale: Scale) -> Option<Bump>;
    fn ignore(&self, other: Rid, ignores: bool);
    /// Whether the collider is below it in the tree, as a ragdoll's bone is.
    fn carries(&self, bump: &Bump) -> bool;
    fn mask(&self) -> u32;
    fn is_floating(&self) -> bool;
    /// The steepest slope that is a floor, in radians.
    fn steepest(&self) -> f32;
    fn snap_length(&self, scale: Scale) -> f32;
    fn keeps_floor_velocity(&self) -> bool;
    fn floor_state(&self, floor: Rid, at: Vec3, scale: Scale) -> Option<FloorState>;
    fn set_velocity(&mut self, velocity: Vec3, scale: Scale);
    /// Lets others collide with it where it now is, which the server does only once a frame.
    fn commit(&mut self);

    // What its last `move_and_slide` found.

    fn real_velocity(&self, scale: Scale) -> Vec3;
    fn velocity(&self, scale: Scale) -> Vec3;
    fn is_on_floor(&self) -> bool;
    fn is_on_ceiling(&self) -> bool;
    fn last_bumps(&self, scale: Scale) -> Vec<Bump>;
}

macro_rules! character {
    ($class:ty, $server:ty, $motion:ty, $leave:ty, $mode:ty, $state:ty, $solid:expr, $own:expr, $affine:expr) => {
        const _: () = {
            macro_rules! bump {
                ($hit:expr, $scale:expr) => {
                    $hit.map(|hit| Bump {
                        normal: $solid(hit.get_normal(), $scale.unscaled()),
                        made: $solid(hit.get_travel(), $scale),
                        left: $solid(hit.get_remainder(), $scale),
                        collider: hit.get_collider(),
                        rid: hit.get_collider_rid(),
                    })
                };
            }

            impl Character for Gd<$class> {
                fn place(&self, scale: Scale) -> Vec3 {
                    $solid(self.get_global_position(), scale)
                }

                fn put(&mut self, place: Vec3, scale: Scale) {
                    self.set_global_position($own(place, scale));
                }

                fn push(&mut self, motion: Vec3, scale: Scale) -> Option<Bump> {
                    bump!(self.move_and_collide($own(motion, scale)), scale)
                }

                fn probe(&mut self, motion: Vec3, scale: Scale) -> Option<Bump> {
                    let test = self.move_and_collide_ex($own(motion, scale)).test_only(true);
                    bump!(test.recovery_as_collision(motion == Vec3::ZERO).done(), scale)
                }

                fn ignore(&self, other: Rid, ignores: bool) {
                    let mut server = <$server>::singleton();
                    match ignores {
                        true => server.body_add_collision_exception(self.get_rid(), other),
                        false => server.body_remove_collision_exception(self.get_rid(), other),
                    }
                }

                fn carries(&self, bump: &Bump) -> bool {
                    let collider = bump.collider.clone().and_then(|it| it.try_cast::<Node>().ok());
                    collider.is_some_and(|it| self.is_ancestor_of(&it))
                }

                fn mask(&self) -> u32 {
                    self.get_collision_mask()
                }

                fn is_floating(&self) -> bool {
                    self.get_motion_mode() == <$motion>::FLOATING
                }

                fn steepest(&self) -> f32 {
                    self.get_floor_max_angle()
                }

                fn snap_length(&self, scale: Scale) -> f32 {
                    self.get_floor_snap_length() / $own(Vec3::X, scale).x
                }

                fn keeps_floor_velocity(&self) -> bool {
                    self.get_platform_on_leave() != <$leave>::DO_NOTHING
                }

                fn floor_state(&self, floor: Rid, at: Vec3, scale: Scale) -> Option<FloorState> {
                    let mut server = <$server>::singleton();
                    let state = server.body_get_direct_state(floor)?;
                    let transform = state.get_transform();
                    let velocity =
                        state.get_velocity_at_local_position($own(at, scale) - transform.origin);
                    Some(FloorState {
                        transform: $affine(transform, scale),
                        velocity: $solid(velocity, scale),
                        is_static: server.body_get_mode(floor) == <$mode>::STATIC,
                    })
                }

                fn set_velocity(&mut self, velocity: Vec3, scale: Scale) {
                    <$class>::set_velocity(self, $own(velocity, scale));
                }

                fn commit(&mut self) {
                    let (mut server, rid) = (<$server>::singleton(), self.get_rid());
                    let transform = self.get_global_transform().to_variant();
                    // Only a static body is moved at once.
                    for mode in [<$mode>::STATIC, <$mode>::KINEMATIC] {
                        server.body_set_mode(rid, mode);
                        server.body_set_state(rid, <$state>::TRANSFORM, &transform);
                    }
                }

                fn real_velocity(&self, scale: Scale) -> Vec3 {
                    $solid(self.get_real_velocity(), scale)
                }

                fn velocity(&self, scale: Scale) -> Vec3 {
                    $solid(self.get_velocity(), scale)
                }

                fn is_on_floor(&self) -> bool {
                    <$class>::is_on_floor(self)
                }

                fn is_on_ceiling(&self) -> bool {
                    <$class>::is_on_ceiling(self)
                }

                fn last_bumps(&self, scale: Scale) -> Vec<Bump> {
                    let all =
                        0..if self.is_on_wall() { self.get_slide_collision_count() } else { 0 };
                    all.filter_map(|it| bump!(self.clone().get_slide_collision(it), scale))
                        .collect()
                }
            }
        };
    };
}

character!(
    CharacterBody2D,
    PhysicsServer2D,
    Motion2D,
    Leave2D,
    Mode2D,
    State2D,
    from_flat,
    to_flat,
    |it, scale: Scale| scale.transform(it)
);
character!(
    CharacterBody3D,
    PhysicsServer3D,
    Motion3D,
    Leave3D,
    Mode3D,
    State3D,
    |it, _: Scale| point3(it),
    |it, _: Scale| vector3(it),
    |it, _: Scale| transform3(it)
);

pub fn character_of(node: &Gd<Node>) -> Option<Box<dyn Character>> {
    match node.clone().try_cast::<CharacterBody3D>() {
        Ok(solid) => Some(Box::new(solid)),
        Err(other) => Some(Box::new(other.try_cast::<CharacterBody2D>().ok()?)),
    }
}
