class_name Bindings
extends RefCounted
## Changes the InputMap. An action has one control on the keyboard or mouse, and one on the gamepad.

## The actions that can be remapped, with their names.
const ACTIONS: Dictionary[StringName, String] = {
	&"move_up": "Move up",
	&"move_down": "Move down",
	&"move_left": "Move left",
	&"move_right": "Move right",
	&"attack_light": "Light attack",
	&"attack_heavy": "Heavy attack",
	&"dodge": "Dodge",
	&"jump": "Jump",
	&"guard": "Guard",
	&"special_one": "First special",
	&"special_two": "Second special",
	&"pause": "Pause",
	&"style_sword": "Sword",
	&"style_hand_to_hand": "Hand to hand",
	&"style_axe": "Axe and spear",
	&"style_mace": "Mace",
	&"style_magic": "Magic",
	&"style_archery": "Archery",
	&"combo_book": "Combo book",
	&"combo_book_hold": "Hold for the book",
	&"training_setup": "Training set-up",
	&"training_slow": "Slow motion",
	&"training_freeze": "Freeze",
	&"training_step": "Frame step",
}
const ALL_DEVICES := -1


## Binds the event's control. An action that had it takes the old one in exchange, so nothing is
## left unbound or bound twice. Returns that other action, or an empty name.
static func rebind(action: StringName, event: InputEvent) -> StringName:
	var code := encode(event)
	var gamepad := InputNames.is_gamepad(event)
	var old := InputNames.event_for(action, gamepad)
	if code.is_empty() or old == null or encode(old) == code:
		return &""
	var displaced := &""
	for other: StringName in ACTIONS:
		if encode(InputNames.event_for(other, gamepad)) == code:
			displaced = other
			_replace(other, old)
	_replace(action, decode(code))
	return displaced


static func reset() -> void:
	for action: StringName in ACTIONS:
		Input.action_release(action)
		InputMap.action_erase_events(action)
		for event: InputEvent in ProjectSettings.get_setting("input/" + action)["events"]:
			InputMap.action_add_event(action, event)


## Every binding, as text for the settings file.
static func to_codes() -> Dictionary:
	var codes := {}
	for action: StringName in ACTIONS:
		codes[String(action)] = InputMap.action_get_events(action).map(encode)
	return codes


## Applies what `to_codes` gave. Returns the actions whose entries made no sense.
static func from_codes(codes: Dictionary) -> PackedStringArray:
	var faulty := PackedStringArray()
	for action: StringName in ACTIONS:
		var entry: Variant = codes.get(String(action), [])
		for code: Variant in entry if entry is Array else [""]:
			var event := decode(str(code))
			if event == null:
				faulty.append(action)
			else:
				rebind(action, event)
	return faulty


## Text such as "key:87" for the event's control, or nothing if it can't be bound.
static func encode(event: InputEvent) -> String:
	if event is InputEventKey:
		var key: int = event.physical_keycode if event.physical_keycode else event.keycode
		return "key:%d" % key if key else ""
	if event is InputEventMouseButton and InputNames.MOUSE_BUTTONS.has(event.button_index):
		return "mouse:%d" % event.button_index
	if event is InputEventJoypadButton:
		return "button:%d" % event.button_index
	if event is InputEventJoypadMotion:
		return "axis%s:%d" % ["+" if event.axis_value > 0.0 else "-", event.axis]
	return ""


static func decode(code: String) -> InputEvent:
	var kind := code.get_slice(":", 0)
	var digits := code.get_slice(":", 1)
	var number := digits.to_int() if digits.is_valid_int() and digits.length() < 9 else -1
	var event: InputEvent
	if number < 0:
		return null
	if kind == "key" and number > 0:
		event = InputEventKey.new()
		event.physical_keycode = number
	elif kind == "mouse" and InputNames.MOUSE_BUTTONS.has(number):
		event = InputEventMouseButton.new()
		event.button_index = number
	elif kind == "button" and number < JOY_BUTTON_MAX:
		event = InputEventJoypadButton.new()
		event.button_index = number
	elif kind in ["axis+", "axis-"] and number < JOY_AXIS_MAX:
		event = InputEventJoypadMotion.new()
		event.axis = number
		event.axis_value = 1.0 if kind == "axis+" else -1.0
	else:
		return null
	event.device = ALL_DEVICES
	return event


static func _replace(action: StringName, event: InputEvent) -> void:
	Input.action_release(action)
	InputMap.action_erase_event(action, InputNames.event_for(action, InputNames.is_gamepad(event)))
	InputMap.action_add_event(action, event)
