//! Between the screen and the ground: which way is up, and where the pointer is.

use godot::classes::Input;
use godot::classes::input::MouseMode;
use godot::prelude::*;

/// The way on a body's plane that is up on the screen: x and y in 2D, x and z in 3D.
pub fn up_for(body: &Gd<Node>) -> Vector2 {
    let up = match body.clone().try_cast::<Node2D>() {
        Ok(flat) => Some(flat.get_canvas_transform().affine_inverse().basis_xform(Vector2::UP)),
        // One of the two has some length on the ground, however far down the camera looks.
        Err(_) => body.get_viewport().and_then(|it| it.get_camera_3d()).map(|camera| {
            let basis = camera.get_global_basis();
            let ahead =
                if basis.col_c().y >= 0.0 { basis.col_b() - basis.col_c() } else { -basis.col_c() };
            Vector2::new(ahead.x, ahead.z)
        }),
    };
    up.and_then(Vector2::try_normalized).unwrap_or(Vector2::UP)
}

/// A direction on the screen as one on the body's plane. Side-on, only left and right can differ.
pub fn on_plane(stick: Vector2, up: Vector2, side_on: bool) -> Vector2 {
    match side_on {
        true => Vector2::new(if up.y > 0.0 { -stick.x } else { stick.x }, stick.y),
        false => Vector2::new(-up.y, up.x) * stick.x - up * stick.y,
    }
}

/// The way from a body's chest, which is so far above its origin, to the pointer. A captured
/// mouse aims where the camera looks.
pub fn toward_pointer(body: &Gd<Node>, chest: f32, side_on: bool) -> Option<Vector2> {
    let body = match body.clone().try_cast::<Node2D>() {
        Ok(flat) => {
            let from = flat.get_global_position() + Vector2::UP * if side_on { chest } else { 0.0 };
            return (flat.get_global_mouse_position() - from).try_normalized();
        }
        Err(other) => other.try_cast::<Node3D>().ok()?,
    };
    if Input::singleton().get_mouse_mode() == MouseMode::CAPTURED {
        return (!side_on).then(|| up_for(&body.upcast()));
    }
    let (viewport, from) = (body.get_viewport()?, body.get_global_position() + Vector3::UP * chest);
    let (camera, pointer) = (viewport.get_camera_3d()?, viewport.get_mouse_position());
    let (eye, ray) = (camera.project_ray_origin(pointer), camera.project_ray_normal(pointer));
    let plane = Plane::from_point_normal(from, if side_on { Vector3::BACK } else { Vector3::UP });
    // Above the horizon it points along the ray.
    let way = plane.intersect_ray(eye, ray).map_or(ray, |it| it - from);
    Vector2::new(way.x, if side_on { -way.y } else { way.z }).try_normalized()
}
