class_name InputPrompts
extends Node
## Follows the device in use, and names the control that is bound to an action on it.

## The device or a binding has changed, so prompts should be written again.
signal device_changed

const GROUP := &"input_prompts"
## On a gamepad, an action with a companion of this suffix needs that one held.
const HOLD_SUFFIX := "_hold"
const STICK_THRESHOLD := 0.5

## Shared, so that a new scene's HUD starts on the device that was last used.
static var gamepad_in_use := false
## From a touch until a key, a click or a pad.
static var touch_in_use := false


## Whether Godot made the event: a click from a touch, or a touch from a click.
static func is_emulated(event: InputEvent) -> bool:
	return event.device == InputEvent.DEVICE_ID_EMULATION


static func describe(
	action: StringName, gamepad := gamepad_in_use, pad := InputNames.pad_in_use
) -> String:
	var text := InputNames.name_of(InputNames.event_for(action, gamepad), pad)
	var held := InputNames.event_for(action + HOLD_SUFFIX, gamepad)
	return text if held == null else "%s + %s" % [InputNames.name_of(held, pad), text]


## Whether the event presses the action anew. The many events of a tilted stick count once.
static func presses(event: InputEvent, action: StringName) -> bool:
	if not InputMap.has_action(action):
		return false
	var hold := StringName(action + HOLD_SUFFIX)
	if InputNames.is_gamepad(event) and InputMap.has_action(hold):
		if not Input.is_action_pressed(hold):
			return false
	if event is InputEventJoypadMotion:
		return Input.is_action_just_pressed_by_event(action, event)
	return event.is_action_pressed(action, action.begins_with("ui_"))


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_to_group(GROUP)
	Input.joy_connection_changed.connect(refresh_all.unbind(2))


func _input(event: InputEvent) -> void:
	notice(event)


## Takes the event's device as the one in use, unless it is only drift.
func notice(event: InputEvent) -> void:
	var deliberate := event.is_pressed() and not event is InputEventAction
	if event is InputEventJoypadMotion:
		deliberate = absf(event.axis_value) > STICK_THRESHOLD
	if not deliberate:
		return
	var is_gamepad := InputNames.is_gamepad(event)
	var pad := InputNames.pad_of(event.device) if is_gamepad else InputNames.pad_in_use
	var is_touch := event is InputEventScreenTouch
	if is_emulated(event) and (is_touch or event is InputEventMouse):
		is_touch = touch_in_use
	if is_gamepad != gamepad_in_use or pad != InputNames.pad_in_use or is_touch != touch_in_use:
		touch_in_use = is_touch
		gamepad_in_use = is_gamepad
		InputNames.pad_in_use = pad
		refresh_all()


func text_for(action: StringName) -> String:
	return describe(action)


## Call this after changing the InputMap.
func refresh_all() -> void:
	if is_inside_tree():
		get_tree().call_group(GROUP, &"refresh")


func refresh() -> void:
	device_changed.emit()
