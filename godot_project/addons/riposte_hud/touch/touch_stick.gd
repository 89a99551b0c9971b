@tool
class_name TouchStick
extends TouchTarget
## An analogue stick. It rests in its bottom left corner, and comes to a thumb anywhere in its rect.

const WAYS: Dictionary[String, Vector2] = {
	"left": Vector2.LEFT, "right": Vector2.RIGHT, "up": Vector2.UP, "down": Vector2.DOWN
}
## The share of its radius at which it is pushed fully.
const THROW := 0.7

## Its actions are this with `_left`, `_right`, `_up` and `_down`. Try `aim` for a second stick.
@export var stem := "move"
## The size of its ring.
@export_range(24.0, 160.0) var radius := 68.0:
	set(value):
		radius = value
		queue_redraw()
## A push of less than this along an axis counts as none, so that a thumb can walk straight.
@export_range(0.0, 0.5) var dead_zone := 0.15

var _mapped: Dictionary[StringName, Vector2] = {}
var _is_held := false
var _origin: Vector2
var _push: Vector2


func _draw() -> void:
	var center := _origin if _is_held else get_rest()
	var knob := center + _push * radius * THROW
	draw_circle(center, radius, _palette(&"ink", 0.35))
	draw_circle(center, radius, _palette(&"gold", 0.6), false, 2.0, true)
	draw_circle(
		knob, radius * 0.42, _palette(&"gold" if _is_held else &"cream", 0.6), true, -1, true
	)


func get_rest() -> Vector2:
	return Vector2(radius, size.y - radius)


func bind(actions: TouchActions) -> void:
	var mapped: Dictionary[StringName, Vector2] = {}
	for way: String in WAYS:
		var action := actions.resolve_way(stem, way)
		if action:
			mapped[action] = WAYS[way]
	if mapped != _mapped:
		lift()
		_mapped = mapped
	visible = not mapped.is_empty()


func get_actions() -> Array[StringName]:
	return _mapped.keys()


func get_gap(point: Vector2) -> float:
	return point.distance_to(get_rest()) - radius


func reaches(point: Vector2) -> bool:
	return Rect2(Vector2.ZERO, size).grow(radius / 4.0).has_point(point)


func touch(point: Vector2) -> void:
	_is_held = true
	_origin = get_rest() if get_gap(point) <= 0.0 else point
	drag(point)


func drag(point: Vector2) -> void:
	if not _is_held:
		return
	_push = ((point - _origin) / (radius * THROW)).limit_length()
	for action: StringName in _mapped:
		var strength := _push.dot(_mapped[action])
		_send(action, strength if strength > dead_zone else 0.0)
	queue_redraw()


func lift() -> void:
	_is_held = false
	_push = Vector2.ZERO
	super()
