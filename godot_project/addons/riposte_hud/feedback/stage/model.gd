class_name FeedbackModel
extends RefCounted
## Where a fighter is drawn, and with what, whether that is a mesh, a rig, a sprite or a ColorRect.
##
## A node under the body that has [code]get_head_height()[/code], [code]flash(color)[/code] or
## [code]get_blade()[/code] is its [member figure], and answers for itself.

const HOOKS: Array[StringName] = [&"get_head_height", &"flash", &"get_blade"]
const CHEST := 0.6
const FLAT_CHEST := 0.45

var fighter: BattleFighter:
	get:
		return fighter if is_instance_valid(fighter) else null
var figure: Node:
	get:
		return figure if is_instance_valid(figure) else null

var _space: FeedbackSpace
var _body: Node
## What it was measured by. When that is gone, the model has been swapped.
var _measured_by: Node
## Metres above the body's origin. INF is not measured: the fighter's own height is used.
var _top := INF
var _bottom := 0.0
var _extent := Vector2.ZERO
var _step_before := Vector2.INF
var _step_after := Vector2.INF


func _init(subject: BattleFighter, space: FeedbackSpace) -> void:
	fighter = subject
	_space = space
	_body = subject.get_body()
	measure()


## Untyped, because a freed node cannot be passed as a Node.
static func is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func is_here() -> bool:
	return is_present(fighter) and is_present(_body)


func measure() -> void:
	if is_instance_valid(_measured_by):
		return
	_top = INF
	_extent = fighter.get_extent()
	_bottom = _extent.x
	for node in _parts():
		if not figure and node.get_script() and HOOKS.any(node.has_method):
			figure = node
	if figure and figure.has_method(&"get_head_height"):
		_top = _space.length(figure.get_head_height())
		_measured_by = figure
	elif _space.is_flat and _lift() == 0.0:
		_measure_pictures()


## Called each physics step, since a Node2D can't say where it is drawn between two.
func note_step() -> void:
	if is_present(_body) and _body is Node2D:
		_step_before = _step_after
		_step_after = _body.global_position


## The body's origin, where it is drawn.
func origin() -> Vector3:
	if _body is Node3D:
		return _body.get_global_transform_interpolated().origin
	var at: Vector2 = _body.global_position
	if (
		at == _step_after
		and _step_before.is_finite()
		and _body.is_physics_interpolated_and_enabled()
	):
		at = _step_before.lerp(at, Engine.get_physics_interpolation_fraction())
	return _space.to_meters(at)


func feet() -> Vector3:
	return origin() + Vector3.UP * (0.0 if _space.is_top_down() else _bottom)


func head() -> Vector3:
	return origin() + Vector3.UP * (_lift() + _head_height())


func chest() -> Vector3:
	return origin() + Vector3.UP * (_lift() + chest_height())


## The middle of a ring round the fighter. From the side, one at its feet would be half buried.
func ring_center() -> Vector3:
	return chest() if _space.is_side_on() else feet()


func chest_height() -> float:
	return lerpf(_bottom, _head_height(), FLAT_CHEST if _space.is_flat else CHEST)


## One of the fighter's attack areas in metres, in its own shape. From the side, and with a
## `pitch`, it starts at the middle of the body.
func swing_in_meters(raw: Dictionary) -> Dictionary:
	var area := {
		"shape": raw.shape,
		"origin": _space.to_meters(raw.origin),
		"direction": raw.direction,
		"pitch": raw.get("pitch", 0.0),
		"reach": _space.length(raw.reach),
		"degrees": raw.degrees if raw.shape == &"arc" else 360.0,
		"width": _space.length(raw.width) if raw.shape == &"lane" else 0.0,
	}
	if _space.is_side_on():
		area.direction = Vector2.LEFT if raw.direction.x < 0.0 else Vector2.RIGHT
	if _space.is_side_on() and area.pitch == 0.0:
		# A level area comes on the ground under the fighter's soles.
		area.origin.y += fighter.get_height() + (_bottom + _head_height()) / 2.0 - _extent.x
	return area


## What that attack hits. From the side, a level one is a strip as tall as the body.
func area_in_meters(raw: Dictionary) -> Dictionary:
	var area := swing_in_meters(raw)
	if _space.is_side_on() and area.pitch == 0.0:
		if raw.shape != &"lane" and area.degrees > 180.0:
			area.origin.x -= area.direction.x * area.reach
			area.reach *= 2.0
		area.merge({"shape": &"lane", "width": get_tallness()}, true)
	return area


## From its soles to the top of its head, in metres.
func get_tallness() -> float:
	return _head_height() - _bottom


## The base and the tip of the weapon, or nothing. Without a figure's word, they are the nodes
## named TrailBase and TrailTip.
func get_blade() -> Array:
	if figure and figure.has_method(&"get_blade"):
		return figure.get_blade()
	var ends := [
		_body.find_child("TrailBase", true, false), _body.find_child("TrailTip", true, false)
	]
	return ends if ends.all(func(end: Node) -> bool: return end is Node2D or end is Node3D) else []


## The visible nodes that draw it. Text, bars and particles are no part of a figure.
func get_visuals() -> Array[Node]:
	return _parts().filter(_is_visual)


func _head_height() -> float:
	return _top if is_finite(_top) else _extent.y


## From above, a 2D body stays on the ground while its sprite is raised.
func _lift() -> float:
	return fighter.get_height() if _space.is_top_down() else 0.0


func _parts() -> Array[Node]:
	var parts: Array[Node] = [_body]
	var next := 0
	while next < parts.size():
		for child in parts[next].get_children():
			if not (child is CanvasLayer or child is Viewport or child is FightFeedback):
				parts.append(child)
		next += 1
	return parts


func _measure_pictures() -> void:
	var span := Vector2(INF, -INF)
	for node in get_visuals():
		var frame := _frame_of(node)
		if frame.has_area():
			frame = node.get_global_transform() * frame
			span = Vector2(minf(span.x, frame.position.y), maxf(span.y, frame.end.y))
			_measured_by = node
	if is_finite(span.x):
		_bottom = _space.length(_body.global_position.y - span.y)
		_top = _space.length(_body.global_position.y - span.x)
		# A frame may have empty rows below the soles of its collider.
		if _extent.x < 0.0:
			_bottom = maxf(_bottom, _extent.x)


static func _is_visual(node: Node) -> bool:
	if node.is_in_group(&"not_a_figure"):
		return false
	if node is CSGShape3D:
		return node.is_root_shape() and node.is_visible_in_tree()
	var is_solid := node is MeshInstance3D or node is SpriteBase3D
	var is_shape := (
		node is Polygon2D or node is MeshInstance2D or node is Line2D or node is ColorRect
	)
	var is_picture := node is Sprite2D or node is AnimatedSprite2D or node is TextureRect
	var is_drawn := node is Node2D and node.has_method(&"_draw")
	return (is_solid or is_shape or is_picture or is_drawn) and node.is_visible_in_tree()


static func _frame_of(node: Node) -> Rect2:
	if node is Control:
		return Rect2(Vector2.ZERO, node.size)
	if node is Sprite2D and node.texture:
		return node.get_rect()
	if node is AnimatedSprite2D and node.sprite_frames:
		var frames: SpriteFrames = node.sprite_frames
		if frames.has_animation(node.animation) and frames.get_frame_count(node.animation) > 0:
			var picture := frames.get_frame_texture(node.animation, node.frame)
			var size := picture.get_size() if picture else Vector2.ZERO
			return Rect2(node.offset - (size / 2.0 if node.centered else Vector2.ZERO), size)
	if node is Polygon2D and not node.polygon.is_empty():
		var frame := Rect2(node.polygon[0] + node.offset, Vector2.ZERO)
		for corner: Vector2 in node.polygon:
			frame = frame.expand(corner + node.offset)
		return frame
	return Rect2()
