class_name MenuSteps
extends RefCounted
## Turns one device's events into single steps, for a control that can't use the focus. A stick
## sends many events for one push, which make one step.

const WAYS: Dictionary[Vector2i, Array] = {
	Vector2i.LEFT: [&"ui_left", &"move_left"],
	Vector2i.RIGHT: [&"ui_right", &"move_right"],
	Vector2i.UP: [&"ui_up", &"move_up"],
	Vector2i.DOWN: [&"ui_down", &"move_down"],
}

var _held: Dictionary[Vector2i, bool] = {}


## Zero if the event begins no step.
func read(event: InputEvent) -> Vector2i:
	var step := Vector2i.ZERO
	for way: Vector2i in WAYS:
		if not WAYS[way].any(event.is_action):
			continue
		var is_down := WAYS[way].any(event.is_action_pressed)
		if event is InputEventJoypadMotion:
			is_down = is_down and absf(event.axis_value) > InputPrompts.STICK_THRESHOLD
			var was_down: bool = _held.get(way, false)
			_held[way] = is_down
			is_down = is_down and not was_down
		if is_down:
			step = way
	return step
