@tool
extends RefCounted
## The size of a body's own collision shapes, in pixels or in metres. It is 0 with none.

var radius := 0.0
## It stays 0 for a 2D body seen from above, whose shapes say nothing of that.
var height := 0.0
## How far its soles are above its origin, which is never more than 0.
var bottom := 0.0


func _init(body: Node = null, is_side_on := false) -> void:
	var points := _points_of(body) if body else PackedVector3Array()
	if points.is_empty():
		return
	var box := AABB(points[0], Vector3.ZERO)
	for point: Vector3 in points:
		box = box.expand(point)
	if body is Node2D and not is_side_on:
		radius = maxf(box.size.x, box.size.y) / 2.0
		return
	radius = maxf(box.size.x, box.size.z) / 2.0
	# Shapes that float above the origin leave room for legs.
	bottom = minf(box.position.y, 0.0)
	height = box.end.y - bottom


## With +Y up, in 2D too.
static func _points_of(body: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	if body is not CollisionObject2D and body is not CollisionObject3D:
		return points
	for holder: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var place: Variant = body.shape_owner_get_transform(holder).scaled(body.scale.abs())
		for index: int in body.shape_owner_get_shape_count(holder):
			var shape: Resource = body.shape_owner_get_shape(holder, index)
			if shape.get_class().begins_with("WorldBoundary"):
				continue
			if shape is Shape3D:
				points.append_array(place * shape.get_debug_mesh().surface_get_arrays(0)[0])
				continue
			var box: Rect2 = place * shape.get_rect()
			for corner: Vector2 in [box.position, box.end]:
				points.append(Vector3(corner.x, -corner.y, 0.0))
	return points
