class_name Flourish
extends Node
## The root of a scene that the pool plays, such as a spark, a ring or an arrow: a Node2D that faces
## +X, or a Node3D that faces -Z. A scene without this script is put under one.
##
## Shaders under it are told the [code]progress[/code]. Particles and animations restart each time,
## at the fight's speed. A child named Flash is hidden when flashes are off.

## How far a 2D shader may draw from its node, in metres, before it risks being culled.
const FLAT_EXTENT := 24.0
## Side-on, the height of a circle on the ground as a share of its width.
const SQUASH := 0.22

## How long it plays, or one cycle of it while it is held.
@export_range(0.01, 10.0, 0.01, "or_greater", "suffix:s") var seconds := 0.4
## In 2D, whether it lies on the ground, and not over the fighters.
@export var on_ground := false
## Side-on, whether its ground is stood up to face the camera, and not seen from its edge.
@export var stands := false

## In the feedback's time.
var started := 0.0
## Through [member seconds], from 0 to 1, and on from there while it is held.
var progress := 0.0
## In metres, as [FeedbackSpace] has it.
var at := Vector3.ZERO:
	set(value):
		at = value
		_place()

var _space: FeedbackSpace
var _solid: Node3D
var _flat: Node2D
var _turn := Basis.IDENTITY
var _size := Vector3.ONE
var _is_standing := false
## Side-on, -1 while it faces left: it is then mirrored, and not upside down.
var _side := 1.0
var _materials: Array[ShaderMaterial] = []
## The particles and animations under it, with their own speeds.
var _speeds: Dictionary[Node, float] = {}
var _pace := 1.0
var _carrier: FeedbackModel
var _offset := Vector3.ZERO
var _goal: FeedbackModel


## Called once, when it has been made.
func prepare(space: FeedbackSpace) -> void:
	_space = space
	var itself: Node = self
	_solid = itself as Node3D
	_flat = itself as Node2D
	for node in find_children("*", "", true, false):
		_own_material(node)
		if &"speed_scale" in node:
			_speeds[node] = node.speed_scale


func is_animated() -> bool:
	return not _speeds.is_empty()


## The seconds that the longest of its particles and animations takes, or 0.
func measure() -> float:
	var longest := 0.0
	for node in _speeds:
		var length := 0.0
		if node is AnimationPlayer and node.has_animation(node.autoplay):
			length = node.get_animation(node.autoplay).length
		elif &"lifetime" in node:
			length = node.lifetime * (2.0 - node.explosiveness)
		elif node.get(&"sprite_frames"):
			var frames: SpriteFrames = node.sprite_frames
			var rate := frames.get_animation_speed(node.animation)
			length = frames.get_frame_count(node.animation) / maxf(rate, 0.01)
		longest = maxf(longest, length / maxf(_speeds[node], 0.01))
	return longest


func restart(place: Vector3, time: float, flashes: bool) -> void:
	_turn = Basis.IDENTITY
	_size = Vector3.ONE
	_carrier = null
	_goal = null
	at = place
	started = time
	_stand(stands)
	if _flat or _space.is_side_on():
		pointing(Vector3.RIGHT)
	if _flat:
		tell(&"meter", _space.pixels_per_meter)
	if has_node(^"Flash"):
		$Flash.visible = flashes
	tell(&"seed", fposmod(time * 977.0 + place.x * 31.0 + place.z * 17.0, 50.0))
	seek(0.0, time)
	set(&"visible", true)
	for node: Variant in _speeds.keys():
		if is_instance_valid(node):
			_rewind(node)
	propagate_call(&"_on_played")


## `pace` is the fight's seconds in one of the engine's.
func advance(now: float, pace: float) -> void:
	if _carrier and _carrier.is_here():
		at = _carrier.origin() + _offset
	if _goal and _goal.is_here():
		_aim()
	progress = maxf(now - started, 0.0) / seconds
	tell(&"progress", progress)
	if pace != _pace:
		_pace = pace
		for node: Variant in _speeds.keys():
			if is_instance_valid(node):
				node.speed_scale = _speeds[node] * pace


## Sets the progress of one that is held, for what fills or closes by the fight's own count.
func seek(share: float, now: float) -> Flourish:
	progress = share
	started = now - share * seconds
	return tell(&"progress", share)


func tell(parameter: StringName, value: Variant) -> Flourish:
	for material in _materials:
		material.set_shader_parameter(parameter, value)
	return self


func facing(direction: Vector2) -> Flourish:
	return pointing(Vector3(direction.x, 0.0, direction.y))


func pointing(way: Vector3) -> Flourish:
	if _space.is_side_on():
		_point_upright(_space.upright(way).normalized())
	elif not is_zero_approx(way.x) or not is_zero_approx(way.z):
		_turn = Basis.looking_at(way)
		_side = 1.0
		if _flat:
			_flat.rotation = Vector2(way.x, way.z).angle()
		_place()
	return self


## Scales it along the ground, and by `height` upward. Left out, that is the same.
func sized(factor: float, height := factor) -> Flourish:
	_size = Vector3(factor, height, factor).maxf(0.01)
	_place()
	return self


## Turns it along an area in metres, and tells its shaders the shape.
func covering(area: Dictionary) -> Flourish:
	_stand(true)
	facing(area.direction)
	var pitch := deg_to_rad(area.get("pitch", 0.0))
	var level := Vector3(area.direction.x, 0.0, area.direction.y)
	var ahead := level * cos(pitch) + Vector3.UP * sin(pitch)
	if _space.is_side_on():
		pointing(ahead)
	elif _solid and pitch != 0.0:
		_turn = Basis.looking_at(ahead, level.cross(Vector3.UP))
		_place()
	tell(&"reach", area.reach)
	return tell(&"degrees", area.degrees).tell(&"width", area.width)


func riding(model: FeedbackModel) -> Flourish:
	_carrier = model
	_offset = at - model.origin()
	return self


func reaching(model: FeedbackModel) -> Flourish:
	_goal = model
	_aim()
	return self


func _aim() -> void:
	var offset := _goal.chest() - at
	tell(&"goal", (_space.upright(offset) if _space.is_side_on() else offset) * _turn / _size)


func _stand(is_standing: bool) -> void:
	_is_standing = is_standing
	tell(&"squash", SQUASH if _space.is_side_on() and not is_standing else 1.0)


func _point_upright(ahead: Vector3) -> void:
	if ahead == Vector3.ZERO:
		return
	if not is_zero_approx(ahead.x):
		_side = signf(ahead.x)
	var outward := Vector3.BACK * _side
	_turn = Basis.looking_at(ahead, outward if _is_standing else outward.cross(ahead))
	if _flat:
		_flat.rotation = Vector2(ahead.x, -ahead.y).angle()
	_place()


func _place() -> void:
	if _solid:
		_solid.transform = Transform3D(_turn.scaled_local(_size), at)
	elif _flat:
		_flat.position = _space.to_pixels(at)
		_flat.scale = Vector2(_size.x, _size.z * _side)


func _own_material(node: Node) -> void:
	var slot := &"material" if node is CanvasItem else &"material_override"
	if node.get(slot) is ShaderMaterial:
		_materials.append(node.get(slot).duplicate())
		node.set(slot, _materials[-1])
		if node is Node2D:
			var frame := Rect2().grow(FLAT_EXTENT * _space.pixels_per_meter)
			RenderingServer.canvas_item_set_custom_rect(node.get_canvas_item(), true, frame)


static func _rewind(node: Node) -> void:
	if node.has_method(&"restart"):
		node.restart()
	elif node is AnimationPlayer and node.autoplay:
		node.stop()
		node.play(node.autoplay)
	elif node.get(&"sprite_frames"):
		node.stop()
		node.play()
