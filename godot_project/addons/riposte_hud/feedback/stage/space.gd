class_name FeedbackSpace
extends RefCounted
## Lets one set of parts serve 2D and 3D. They all work in metres with Y up, and a 2D world is the
## ground of that space, with height drawn up the screen.

var is_flat := false
var pixels_per_meter := 32.0

var _arena: BattleArena


func _init(arena: BattleArena) -> void:
	_arena = arena


## Whether the fight keeps to one line, with real height up the screen, in 2D or in 3D.
func is_side_on() -> bool:
	return _arena.view == BattleArena.VIEW_SIDE_ON


## Whether the screen is the ground, so that a body has no height of its own.
func is_top_down() -> bool:
	return is_flat and not is_side_on()


## From a point or a velocity of the bodies' world.
func to_meters(point: Variant) -> Vector3:
	return Vector3(point.x, 0.0, point.y) / pixels_per_meter if point is Vector2 else point


## From a length of the bodies' world.
func length(units: float) -> float:
	return units / pixels_per_meter if is_flat else units


## Side-on, an offset as it lies in the fight's upright plane.
func upright(offset: Vector3) -> Vector3:
	return Vector3(offset.x, offset.y - offset.z if is_flat else offset.y, 0.0)


func to_pixels(at: Vector3) -> Vector2:
	return Vector2(at.x, at.z - at.y) * pixels_per_meter


## Where a point is drawn in a view, or INF if it is behind the camera or there is none.
func to_screen(at: Vector3, view: Viewport) -> Vector2:
	if is_flat:
		return view.canvas_transform * to_pixels(at)
	var camera := view.get_camera_3d()
	if not camera or camera.is_position_behind(at):
		return Vector2.INF
	return camera.unproject_position(at)


## The point of the ground that a view looks at, or side-on of the upright plane.
func center_of(view: Viewport) -> Vector3:
	if is_flat:
		return to_meters(
			view.canvas_transform.affine_inverse() * view.get_visible_rect().get_center()
		)
	var camera := view.get_camera_3d()
	if not camera:
		return Vector3.ZERO
	var plane := Plane.PLANE_XY if is_side_on() else Plane.PLANE_XZ
	var met: Variant = plane.intersects_ray(camera.global_position, -camera.global_basis.z)
	return met if met != null else camera.global_position


## The living, nearest first.
func fighters_near(at: Vector3, meters: float) -> Array[BattleFighter]:
	if is_flat:
		return _arena.get_fighters_near(to_pixels(at), meters * pixels_per_meter)
	return _arena.get_fighters_near(at, meters)
