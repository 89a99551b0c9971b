//! Hiding a dead player's body until it respawns, with a burst of particles.

use godot::classes::base_material_3d::{BillboardMode, ShadingMode};
use godot::classes::{
    CpuParticles2D, CpuParticles3D, Curve, QuadMesh, StandardMaterial3D, Timer, cpu_particles_3d,
};
use godot::prelude::*;

use crate::engine::node::Link;
use crate::space::{Scale, placement, put_under};

const COLOR: Color = Color::from_rgb(1.0, 0.9, 0.6);
const COUNT: i32 = 48;
const LIFETIME: f64 = 1.1;
/// In metres, and metres a second.
const GRAIN: f32 = 0.14;
const SPEEDS: (f32, f32) = (0.8, 3.0);
const FREED_AFTER: f64 = 4.0;

/// What was taken from a body, to give back.
pub struct HiddenBody {
    pub body: Link<Node>,
    properties: Vec<(&'static str, Variant)>,
}

impl HiddenBody {
    pub fn without_particles(mut body: Gd<Node>) -> Self {
        let is_solid = body.is_class("CollisionObject2D") || body.is_class("CollisionObject3D");
        let layer = is_solid.then(|| ("collision_layer", 0.to_variant()));
        let changes: Vec<_> = layer.into_iter().chain([("visible", false.to_variant())]).collect();
        let properties =
            changes.iter().map(|&(property, _)| (property, body.get(property))).collect();
        let hidden = Self { body: Link::to(&body), properties };
        for (property, value) in changes.iter() {
            body.set(*property, value);
        }
        hidden
    }

    pub fn begin(body: Gd<Node>, scene: Option<Gd<PackedScene>>, scale: Scale) -> Self {
        let spot = body.get_parent().zip(placement(&body, scale));
        let is_flat = body.is_class("Node2D");
        let hidden = Self::without_particles(body);
        if let Some((mut parent, (at, _))) = spot.filter(|(parent, _)| parent.is_instance_valid()) {
            let own = scene.filter(|it| it.can_instantiate()).and_then(|it| it.instantiate());
            let mut particles = own.unwrap_or_else(|| if is_flat { flat(scale) } else { solid() });
            let mut timer = Timer::new_alloc();
            timer.set_wait_time(FREED_AFTER);
            timer.set_autostart(true);
            timer.connect("timeout", &particles.callable("queue_free"));
            particles.add_child(&timer);
            put_under(&particles, &parent, at, scale);
            parent.add_child(&particles);
        }
        hidden
    }

    pub fn end(self) {
        for (property, value) in self.properties {
            if let Some(mut body) = self.body.get() {
                body.set(property, &value);
            }
        }
    }
}

fn dwindling() -> Gd<Curve> {
    let mut curve = Curve::new_gd();
    curve.add_point(Vector2::new(0.0, 1.0));
    curve.add_point(Vector2::new(1.0, 0.0));
    curve
}

/// The two classes of particles name their properties alike. `meter` is one in their units.
fn tune(mut particles: Gd<Node>, meter: f32) -> Gd<Node> {
    let properties = [
        ("amount", COUNT.to_variant()),
        ("lifetime", LIFETIME.to_variant()),
        ("one_shot", true.to_variant()),
        ("explosiveness", 1.0.to_variant()),
        ("spread", 180.0.to_variant()),
        ("initial_velocity_max", (SPEEDS.1 * meter).to_variant()),
        ("initial_velocity_min", (SPEEDS.0 * meter).to_variant()),
        ("scale_amount_max", (GRAIN * meter).to_variant()),
        ("scale_amount_min", (GRAIN * meter / 2.0).to_variant()),
        ("scale_amount_curve", dwindling().to_variant()),
    ];
    for (property, value) in properties.iter() {
        particles.set(*property, value);
    }
    particles.set_name("Burst");
    particles
}

fn flat(scale: Scale) -> Gd<Node> {
    let mut particles = CpuParticles2D::new_alloc();
    particles.set_gravity(Vector2::UP * scale.pixels_per_meter);
    particles.set_color(COLOR);
    tune(particles.upcast(), scale.pixels_per_meter)
}

fn solid() -> Gd<Node> {
    let mut ink = StandardMaterial3D::new_gd();
    ink.set_shading_mode(ShadingMode::UNSHADED);
    ink.set_billboard_mode(BillboardMode::PARTICLES);
    ink.set("billboard_keep_scale", &true.to_variant());
    ink.set_albedo(COLOR);
    let mut grain = QuadMesh::new_gd();
    grain.set_material(&ink);
    let mut particles = CpuParticles3D::new_alloc();
    particles.set_mesh(&grain);
    particles.set_gravity(Vector3::UP);
    particles.set_emission_shape(cpu_particles_3d::EmissionShape::POINTS);
    let spine: PackedVector3Array = (1..=8).map(|step| Vector3::UP * 0.2 * step as f32).collect();
    particles.set_emission_points(&spine);
    tune(particles.upcast(), 1.0)
}
