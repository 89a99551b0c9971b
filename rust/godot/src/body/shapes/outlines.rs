//! The collision shapes of any 2D or 3D object, as the core's hulls.

use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, CollisionObject2D,
    CollisionObject3D, ConcavePolygonShape2D, ConcavePolygonShape3D, ConvexPolygonShape2D,
    ConvexPolygonShape3D, CylinderShape3D, RectangleShape2D, SegmentShape2D, Shape2D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;
use riposte_core::{Affine3A, Hull, Vec3};

use crate::space::{Scale, from_flat, point3, transform3};

/// A flat shape stands for a column, from below the ground to above any jump. Side-on it is as deep.
const COLUMN: [f32; 2] = [-6.0, 6.0];

/// One CollisionShape or CollisionPolygon.
pub struct Piece {
    /// Its place in its object.
    pub place: Affine3A,
    pub is_on: bool,
    /// Sets of points, each with the radius around it. `None` is a kind of shape that has no outline.
    pub outlines: Option<Vec<(Vec<Vec3>, f32)>>,
}

impl Piece {
    /// Its hulls in its own space, with their radii as they are once it is `placed`.
    pub fn hulls(&self, placed: Affine3A) -> impl Iterator<Item = Hull> {
        let scale = placed.matrix3.x_axis.length();
        self.outlines
            .iter()
            .flatten()
            .map(move |(points, radius)| Hull::new(points.iter().copied(), radius * scale))
    }
}

macro_rules! pieces {
    ($object:expr, $place:expr, $outlines:expr) => {{
        let owners = $object.clone().get_shape_owners().to_vec().into_iter().map(|it| it as u32);
        let piece = |owner| {
            let shapes = (0..$object.shape_owner_get_shape_count(owner))
                .filter_map(|it| $object.shape_owner_get_shape(owner, it));
            Piece {
                place: $place($object.shape_owner_get_transform(owner)),
                is_on: !$object.is_shape_owner_disabled(owner),
                outlines: shapes.map($outlines).collect::<Option<Vec<_>>>().map(|it| it.concat()),
            }
        };
        owners.map(piece).collect()
    }};
}

pub fn pieces_of(object: &Gd<Node>, scale: Scale) -> Vec<Piece> {
    match object.clone().try_cast::<CollisionObject3D>().map_err(Gd::try_cast::<CollisionObject2D>)
    {
        Ok(solid) => pieces!(solid, transform3, solid_outlines),
        Err(Ok(flat)) => pieces!(flat, |it| scale.transform(it), |it| flat_outlines(it, scale)),
        Err(Err(_)) => Vec::new(),
    }
}

/// A concave shape is only its edges, as it is to the engine.
fn flat_outlines(shape: Gd<Shape2D>, scale: Scale) -> Option<Vec<(Vec<Vec3>, f32)>> {
    let outlines = match_class! { shape,
        circle @ CircleShape2D => vec![(vec![Vector2::ZERO], circle.get_radius())],
        capsule @ CapsuleShape2D => {
            let end = Vector2::DOWN * (capsule.get_height() / 2.0 - capsule.get_radius());
            vec![(vec![end, -end], capsule.get_radius())]
        },
        rectangle @ RectangleShape2D => {
            let corner = rectangle.get_size() / 2.0;
            let mirrored = Vector2::new(-corner.x, corner.y);
            vec![(vec![corner, mirrored, -corner, -mirrored], 0.0)]
        },
        segment @ SegmentShape2D => vec![(vec![segment.get_a(), segment.get_b()], 0.0)],
        polygon @ ConvexPolygonShape2D => vec![(polygon.get_points().to_vec(), 0.0)],
        edges @ ConcavePolygonShape2D => {
            edges.get_segments().as_slice().chunks(2).map(|it| (it.to_vec(), 0.0)).collect()
        },
        _ => return None,
    };
    let column = |point: Vector2| COLUMN.map(|it| from_flat(point, scale) + scale.depth() * it);
    let in_metres = |(points, radius): (Vec<Vector2>, f32)| {
        (points.into_iter().flat_map(column).collect(), radius / scale.pixels_per_meter)
    };
    Some(outlines.into_iter().map(in_metres).collect())
}

/// A concave shape is only its faces, as it is to the engine.
fn solid_outlines(shape: Gd<Shape3D>) -> Option<Vec<(Vec<Vec3>, f32)>> {
    const SIDES: u8 = 24;
    let points = |all: &[Vector3]| all.iter().map(|&it| point3(it)).collect();
    Some(match_class! { shape,
        sphere @ SphereShape3D => vec![(vec![Vec3::ZERO], sphere.get_radius())],
        capsule @ CapsuleShape3D => {
            let end = Vec3::Y * (capsule.get_height() / 2.0 - capsule.get_radius());
            vec![(vec![end, -end], capsule.get_radius())]
        },
        cuboid @ BoxShape3D => {
            let sign = |corner: u8, bit: u8| f32::from(corner >> bit & 1) - 0.5;
            let corner = |n| Vec3::new(sign(n, 0), sign(n, 1), sign(n, 2)) * point3(cuboid.get_size());
            vec![((0..8).map(corner).collect(), 0.0)]
        },
        cylinder @ CylinderShape3D => {
            let (radius, half) = (cylinder.get_radius(), cylinder.get_height() / 2.0);
            let angle = |side: u8| std::f32::consts::TAU * f32::from(side) / f32::from(SIDES);
            let rim = (0..SIDES).map(|side| Vector2::from_angle(angle(side)) * radius);
            vec![(rim.flat_map(|at| [-half, half].map(|y| Vec3::new(at.x, y, at.y))).collect(), 0.0)]
        },
        polygon @ ConvexPolygonShape3D => vec![(points(polygon.get_points().as_slice()), 0.0)],
        faces @ ConcavePolygonShape3D => {
            faces.get_faces().as_slice().chunks(3).map(|it| (points(it), 0.0)).collect()
        },
        _ => return None,
    })
}

/// A body's collision shapes, in metres. All are 0 for one that has none.
#[derive(Clone, Copy, Default)]
pub struct Size {
    /// How far its feet are below its origin.
    pub sole: f32,
    pub radius: f32,
    /// How far its shapes are above its feet, and their top.
    pub gap: f32,
    pub height: f32,
}

impl Size {
    pub fn of(body: &Gd<Node>, scale: Scale) -> Option<Self> {
        let pieces = Some(pieces_of(body, scale)).filter(|it| !it.is_empty())?;
        let (grown, depth) = match body.clone().try_cast::<Node3D>() {
            Ok(solid) => (point3(solid.get_scale()).abs(), Vec3::ZERO),
            Err(flat) => {
                (Vec3::splat(flat.try_cast::<Node2D>().ok()?.get_scale().x.abs()), scale.depth())
            }
        };
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for piece in pieces.iter().filter(|it| it.is_on) {
            for (points, radius) in piece.outlines.iter().flatten() {
                let radius = radius * piece.place.matrix3.x_axis.length();
                for point in points.iter().map(|&it| piece.place.transform_point3(it)) {
                    (low, high) = (low.min(point - radius), high.max(point + radius));
                }
            }
        }
        (low.x <= high.x).then_some(())?;
        let [low, high] = [low, high].map(|it| it * grown * (Vec3::ONE - depth));
        let (sole, wide) = ((-low.y).max(0.0), (high - low) / 2.0);
        Some(Self { sole, radius: wide.x.max(wide.z), gap: low.y.max(0.0), height: high.y + sole })
    }
}
