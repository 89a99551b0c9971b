class_name WildsMarks
extends Node2D
## Areas painted by `mark.gdshader`: each is shown for one frame, or played through once.
## An area is a dictionary as `BattleFighter.get_attack_area` returns.

enum Look { WARNING, SMEAR, BACKHAND, RING, BLAST, CLOUD }

const SHADER := preload("res://scenes/wilds/show/mark.gdshader")

## How many are shown in this frame.
var count := 0

var _playing: Array[Dictionary] = []


static func circle(at: Vector2, radius: float) -> Dictionary:
	return {"shape": &"circle", "origin": at, "direction": Vector2.RIGHT, "reach": radius}


func begin_frame(delta: float) -> void:
	for index in count:
		get_child(index).hide()
	count = 0
	for mark in _playing:
		mark.age += delta
	_playing = _playing.filter(func(mark: Dictionary) -> bool: return mark.age < mark.seconds)
	for mark in _playing:
		if is_instance_valid(mark.carrier):
			mark.area.origin = mark.carrier.global_position + mark.offset
		paint(mark.look, mark.area, mark.color, mark.age / mark.seconds)


func play(
	look: Look, area: Dictionary, color: Color, seconds: float, carrier: Node2D = null
) -> void:
	var mark := {"look": look, "area": area, "color": color, "seconds": seconds, "age": 0.0}
	mark.carrier = carrier
	mark.offset = area.origin - carrier.global_position if carrier else Vector2.ZERO
	_playing.append(mark)


func paint(look: Look, area: Dictionary, color: Color, progress: float) -> void:
	if count == get_child_count():
		add_child(_new_mark())
	var mark: Polygon2D = get_child(count)
	count += 1
	var width: float = area.width if area.shape == &"lane" else 0.0
	var bounds := Rect2().grow(area.reach + width + 3.0)
	var top_right := Vector2(bounds.end.x, bounds.position.y)
	mark.polygon = [bounds.position, top_right, bounds.end, -top_right]
	mark.position = area.origin.round()
	mark.show()
	var paints: ShaderMaterial = mark.material
	paints.set_shader_parameter(&"look", look)
	paints.set_shader_parameter(&"direction", area.direction)
	paints.set_shader_parameter(&"reach", area.reach)
	paints.set_shader_parameter(&"width", width)
	paints.set_shader_parameter(&"degrees", area.degrees if area.shape == &"arc" else 360.0)
	paints.set_shader_parameter(&"color", color)
	paints.set_shader_parameter(&"progress", progress)


func _new_mark() -> Polygon2D:
	var mark := Polygon2D.new()
	mark.material = ShaderMaterial.new()
	mark.material.shader = SHADER
	return mark
