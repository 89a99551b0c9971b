extends Node3D
## A lattice of walls, with their colliders and the navigation mesh between them.

const SPACING := 7.0
## What each wall takes from the mesh. The wall itself is thinner by a body's radius on each side.
const HOLE := Vector2(4.0, 1.4)
const MARGIN := 0.45


## It covers a square from the origin, and a little more all round.
func _init(width: float) -> void:
	var mesh := NavigationMesh.new()
	var corners := PackedVector3Array()
	var shape := BoxShape3D.new()
	shape.size = Vector3(HOLE.x - 2.0 * MARGIN, 3.0, HOLE.y - 2.0 * MARGIN)
	for row: int in range(-3, ceili(width / SPACING) + 3):
		for column: int in range(-3, ceili(width / SPACING) + 3):
			var origin := Vector2(column, row) * SPACING
			for part: Rect2 in [
				Rect2(HOLE.x, 0.0, SPACING - HOLE.x, HOLE.y),
				Rect2(0.0, HOLE.y, HOLE.x, SPACING - HOLE.y),
				Rect2(HOLE, Vector2.ONE * SPACING - HOLE),
			]:
				mesh.add_polygon(range(corners.size(), corners.size() + 4))
				for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
					var at := origin + part.position + part.size * corner
					corners.append(Vector3(at.x, 0.0, at.y))
			_add_wall(origin + HOLE / 2.0, shape)
	mesh.vertices = corners
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)


static func is_in_wall(at: Vector3) -> bool:
	return Rect2(Vector2.ZERO, HOLE).grow(-MARGIN).has_point(Vector2(at.x, at.z).posmod(SPACING))


static func is_between(from: Vector3, to: Vector3) -> bool:
	var samples := ceili(from.distance_to(to) / 0.2)
	return range(samples).any(
		func(it: int) -> bool: return is_in_wall(from.move_toward(to, it * 0.2))
	)


## The same point, or the nearest beside the wall that it is in.
static func beside(at: Vector3) -> Vector3:
	var within := Vector2(at.x, at.z).posmod(SPACING)
	return at + Vector3.BACK * (HOLE.y if Rect2(Vector2.ZERO, HOLE).has_point(within) else 0.0)


func _add_wall(at: Vector2, shape: Shape3D) -> void:
	var wall := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = shape
	wall.position = Vector3(at.x, 1.5, at.y)
	wall.add_child(collision)
	add_child(wall)
