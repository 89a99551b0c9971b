class_name BotGamepad
extends RefCounted
## The bot's only way into the game: the events of a gamepad, as the input map binds them.

const STICK: Array[Array] = [[&"move_left", &"move_right"], [&"move_up", &"move_down"]]
## Smaller changes of the stick are not worth an event.
const STICK_STEP := 0.02

var _tilt := Vector2.ZERO
var _held: Array[StringName] = []


func tilt(direction: Vector2) -> void:
	for axis: int in STICK.size():
		var value := direction[axis]
		if absf(value - _tilt[axis]) > STICK_STEP or (value == 0.0 and _tilt[axis] != 0.0):
			_send(STICK[axis][int(value > 0.0)], absf(value))
			_tilt[axis] = value


func hold(action: StringName) -> void:
	if action not in _held:
		_held.append(action)
		_send(action, 1.0)


func release(action: StringName) -> void:
	if action in _held:
		_held.erase(action)
		_send(action, 0.0)


func tap(action: StringName) -> void:
	release(action)
	hold(action)
	release(action)


func let_go() -> void:
	tilt(Vector2.ZERO)
	for action: StringName in _held.duplicate():
		release(action)


func _send(action: StringName, strength: float) -> void:
	var event: InputEvent = InputNames.event_for(action, true).duplicate()
	event.device = 0
	if event is InputEventJoypadMotion:
		event.axis_value = signf(event.axis_value) * strength
	else:
		event.pressed = strength > 0.0
	Input.parse_input_event(event)
	Input.flush_buffered_events()
