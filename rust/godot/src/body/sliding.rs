//! Sliding a `CharacterBody`, 2D or 3D. `move_and_slide` would use the engine's time, not the
//! step's. Vectors are in the body's own units, and a 2D body's lie on the ground.

use godot::classes::{CharacterBody2D, CharacterBody3D, PhysicsServer2D, PhysicsServer3D};
use godot::prelude::*;
use riposte_core::Vec2;

use super::Surroundings;

const MOST_SLIDES: usize = 4;
const MOST_TOUCHED: usize = 8;
/// A surface whose normal points up more than this is a floor.
const FLOOR: f32 = 0.7;
/// The engine's margins push a body by less than this many metres.
const SHOVE: f32 = 0.02;

pub(super) struct Bump {
    normal: Vector3,
    /// The part of the motion that was not made.
    left: Vector3,
    collider: Option<Gd<Object>>,
    rid: Rid,
}

pub(super) trait Character {
    fn place(&self) -> Vector3;
    fn put(&mut self, place: Vector3);
    fn push(&mut self, motion: Vector3) -> Option<Bump>;
    /// One thing that it overlaps or touches.
    fn touch(&mut self) -> Option<Bump>;
    fn ignore(&self, other: Rid, ignores: bool);
    /// Whether the collider is below it in the tree, as a ragdoll's bone is.
    fn carries(&self, bump: &Bump) -> bool;
}

macro_rules! character {
    ($class:ty, $server:ty, $to_solid:expr, $to_own:expr) => {
        const _: () = {
            macro_rules! bump {
                ($hit:expr) => {
                    $hit.map(|hit| Bump {
                        normal: $to_solid(hit.get_normal()),
                        left: $to_solid(hit.get_remainder()),
                        collider: hit.get_collider(),
                        rid: hit.get_collider_rid(),
                    })
                };
            }

            impl Character for Gd<$class> {
                fn place(&self) -> Vector3 {
                    $to_solid(self.get_global_position())
                }

                fn put(&mut self, place: Vector3) {
                    self.set_global_position($to_own(place));
                }

                fn push(&mut self, motion: Vector3) -> Option<Bump> {
                    bump!(self.move_and_collide($to_own(motion)))
                }

                fn touch(&mut self) -> Option<Bump> {
                    let test = self.move_and_collide_ex($to_own(Vector3::ZERO)).test_only(true);
                    bump!(test.recovery_as_collision(true).done())
                }

                fn carries(&self, bump: &Bump) -> bool {
                    let collider = bump.collider.clone().and_then(|it| it.try_cast::<Node>().ok());
                    collider.is_some_and(|it| self.is_ancestor_of(&it))
                }

                fn ignore(&self, other: Rid, ignores: bool) {
                    let mut server = <$server>::singleton();
                    match ignores {
                        true => server.body_add_collision_exception(self.get_rid(), other),
                        false => server.body_remove_collision_exception(self.get_rid(), other),
                    }
                }
            }
        };
    };
}

character!(CharacterBody2D, PhysicsServer2D, laid_down, |it: Vector3| Vector2::new(it.x, it.z));
character!(CharacterBody3D, PhysicsServer3D, std::convert::identity, std::convert::identity);

fn laid_down(flat: Vector2) -> Vector3 {
    Vector3::new(flat.x, 0.0, flat.y)
}

/// Returns the normal of the first wall that it met. `metre` is in the body's units.
pub(super) fn slide(
    body: &mut impl Character,
    motion: Vector3,
    metre: f32,
    around: &Surroundings,
) -> Option<Vec2> {
    let start = body.place();
    let mut bump = body.push(motion);
    while let Some(own) = bump.as_ref().filter(|it| body.carries(it)) {
        body.ignore(own.rid, true);
        body.put(start);
        bump = body.push(motion);
    }
    let left = bump.as_ref().map_or(Vector3::ZERO, |it| it.left);
    let shove = body.place() - start + left - motion;
    if shove.length() <= SHOVE * metre {
        return slide_on(body, bump, around);
    }
    // The engine parts two bodies that overlap, as after a roll, in one jump that can wedge one in
    // a wall for good. So the jump is made again as a motion, which walls do stop.
    body.put(start);
    let shovers = ignore_overlapping_movers(body, around);
    let bump = body.push(if shovers.is_empty() { motion } else { motion + shove });
    let wall = slide_on(body, bump, around);
    for it in shovers {
        body.ignore(it, false);
    }
    wall
}

fn slide_on(
    body: &mut impl Character,
    mut bump: Option<Bump>,
    around: &Surroundings,
) -> Option<Vec2> {
    let mut wall = None;
    for slides in 1..=MOST_SLIDES {
        let Some(Bump { mut normal, left, collider, .. }) = bump.take() else { break };
        let is_wall = around.is_wall(collider);
        if normal.y.abs() < FLOOR || (!is_wall && left.y >= 0.0) {
            // Steep ground and other fighters are slid around, never climbed.
            normal = Vector3 { y: 0.0, ..normal }.normalized_or_zero();
            wall = wall.or(is_wall.then_some(Vec2::new(normal.x, normal.z)));
        }
        if slides < MOST_SLIDES {
            bump = body.push(left - normal * left.dot(normal));
        }
    }
    wall
}

/// The engine names one contact at a time, so each is set aside to hear of the next.
fn ignore_overlapping_movers(body: &mut impl Character, around: &Surroundings) -> Vec<Rid> {
    let (mut movers, mut walls) = (Vec::new(), Vec::new());
    while movers.len() + walls.len() < MOST_TOUCHED {
        let Some(bump) = body.touch() else { break };
        body.ignore(bump.rid, true);
        // Its own colliders are ignored for good.
        if !body.carries(&bump) {
            if around.is_wall(bump.collider) { &mut walls } else { &mut movers }.push(bump.rid);
        }
    }
    for it in walls {
        body.ignore(it, false);
    }
    movers
}
