class_name SeatHands
extends RefCounted
## The events of one seat's device: a pad by its number, or the keyboard and the mouse.

const KEYBOARD := BattleInput.DEVICE_KEYBOARD


static func hold(device: int, action: StringName, is_down := true) -> void:
	var event: InputEvent = InputNames.event_for(action, device != KEYBOARD).duplicate()
	event.device = maxi(device, 0)
	if event is InputEventJoypadMotion:
		event.axis_value = signf(event.axis_value) * float(is_down)
	else:
		event.pressed = is_down
	Input.parse_input_event(event)
	Input.flush_buffered_events()


static func tap(device: int, action: StringName) -> void:
	hold(device, action)
	hold(device, action, false)
