@tool
class_name TouchTarget
extends Control
## Something that one finger can hold. The [TouchControls] of its HUD give it its touches.

const GROUP := &"touch_targets"

## What prompts call it.
@export var title := "":
	set(value):
		title = value
		queue_redraw()

## How far it has each of the input map's actions pressed.
var _strengths: Dictionary[StringName, float] = {}


## The title of whatever sends one of the input map's actions. Empty if nothing does.
static func title_of(mapped: StringName) -> String:
	for target: TouchTarget in (Engine.get_main_loop() as SceneTree).get_nodes_in_group(GROUP):
		if mapped in target.get_actions():
			return target.get_title()
	return ""


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_to_group(GROUP)


func _notification(what: int) -> void:
	var is_hidden := what == NOTIFICATION_VISIBILITY_CHANGED and not is_visible_in_tree()
	if is_hidden or what == NOTIFICATION_EXIT_TREE:
		lift()


func get_title() -> String:
	return tr(title)


## Override: finds its actions in the input map.
func bind(_actions: TouchActions) -> void:
	pass


## Override: the input map's actions that it sends.
func get_actions() -> Array[StringName]:
	return []


## Override: how far a point of its own is outside it. Inside, that is 0 or less.
func get_gap(_point: Vector2) -> float:
	return INF


## Override: whether it takes a touch beside it that nothing else wants.
func reaches(_point: Vector2) -> bool:
	return false


## Override.
func touch(_point: Vector2) -> void:
	pass


## Override.
func drag(_point: Vector2) -> void:
	pass


## Releases all that it holds.
func lift() -> void:
	for action: StringName in _strengths.keys():
		_send(action, 0.0)
	queue_redraw()


# As an event, so that a tap within one frame counts, and `_unhandled_input` hears it.
func _send(action: StringName, strength: float) -> void:
	if strength == _strengths.get(action, 0.0):
		return
	_strengths[action] = strength
	if InputMap.has_action(action):
		var event := InputEventAction.new()
		event.action = action
		event.pressed = strength > 0.0
		event.strength = strength
		Input.parse_input_event(event)


func _palette(color: StringName, alpha := 1.0) -> Color:
	return Color(get_theme_color(color, &"Palette"), alpha)
