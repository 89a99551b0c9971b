class_name Flourish
extends Node3D
## One piece of light, such as a spark, a ring or an arrow. It faces -Z.
## The shaders of its children are told the `progress`. A child named Flash obeys that option.

## How long it plays, or one cycle of it while it is held.
@export var seconds := 0.4

## In arena time.
var started := 0.0

var _materials: Array[ShaderMaterial] = []
var _carrier: Node3D
var _offset := Vector3.ZERO
var _goal: Node3D


func _ready() -> void:
	for child in get_children():
		var drawn := child as GeometryInstance3D
		if drawn and drawn.material_override is ShaderMaterial:
			drawn.material_override = drawn.material_override.duplicate()
			_materials.append(drawn.material_override)


func restart(at: Vector3, time: float, flashes: bool) -> void:
	transform = Transform3D(Basis.IDENTITY, at)
	started = time
	_carrier = null
	_goal = null
	if has_node(^"Flash"):
		$Flash.visible = flashes
	tell(&"seed", randf() * 50.0)
	tell(&"progress", 0.0)
	show()


func advance(now: float) -> void:
	if _is_present(_carrier):
		position = _carrier.get_global_transform_interpolated().origin + _offset
	if _is_present(_goal):
		tell(&"goal", to_local(_goal.global_position + Vector3.UP))
	tell(&"progress", maxf(now - started, 0.0) / seconds)


func tell(parameter: StringName, value: Variant) -> Flourish:
	for material in _materials:
		material.set_shader_parameter(parameter, value)
	return self


func facing(direction: Vector2) -> Flourish:
	rotation.y = atan2(-direction.x, -direction.y)
	return self


func sized(factor: float) -> Flourish:
	scale = Vector3.ONE * maxf(factor, 0.01)
	return self


func riding(body: Node3D) -> Flourish:
	_carrier = body
	_offset = position - body.global_position
	return self


func reaching(body: Node3D) -> Flourish:
	_goal = body
	return tell(&"goal", to_local(body.global_position + Vector3.UP))


## Untyped, because a freed node cannot be passed as a Node.
static func _is_present(body: Variant) -> bool:
	return is_instance_valid(body) and body.is_inside_tree()
