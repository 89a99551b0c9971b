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
	&"interact": "Talk, take, open",
	&"use_secondary": "Use the tool",
	&"next_secondary": "Next tool",
	&"use_item": "Use the potion",
	&"next_item": "Next potion",
	&"swap_weapon": "Axe or spear",
	&"wilds_menu": "Satchel",
	&"journal": "Journal",
	&"command": "Go, lock on, use",
	&"release_lock": "Break the lock",
	&"next_foe": "Next foe",
	&"next_member": "Lead another",
	&"action_one": "First action",
	&"action_two": "Second action",
	&"action_three": "Third action",
	&"action_four": "Fourth action",
	&"react_one": "First reaction",
	&"react_two": "Second reaction",
	&"react_three": "Third reaction",
	&"escape_swarm": "Escape a swarm",
	&"stop_clock": "Stop the clock",
}
## The actions of each way of playing. Two that are never in one group may share a control.
const GROUPS: Dictionary[String, Array] = {
	"Fights":
	[
		&"move_up",
		&"move_down",
		&"move_left",
		&"move_right",
		&"attack_light",
		&"attack_heavy",
		&"dodge",
		&"jump",
		&"guard",
		&"special_one",
		&"special_two",
		&"pause",
		&"style_sword",
		&"style_hand_to_hand",
		&"style_axe",
		&"style_mace",
		&"style_magic",
		&"style_archery",
		&"combo_book",
		&"combo_book_hold",
		&"training_setup",
		&"training_slow",
		&"training_freeze",
		&"training_step",
	],
	"Wilds":
	[
		&"move_up",
		&"move_down",
		&"move_left",
		&"move_right",
		&"attack_light",
		&"attack_heavy",
		&"dodge",
		&"guard",
		&"interact",
		&"use_secondary",
		&"next_secondary",
		&"use_item",
		&"next_item",
		&"swap_weapon",
		&"wilds_menu",
		&"journal",
		&"pause",
	],
	"Swarm":
	[
		&"move_up",
		&"move_down",
		&"move_left",
		&"move_right",
		&"command",
		&"release_lock",
		&"next_foe",
		&"next_member",
		&"action_one",
		&"action_two",
		&"action_three",
		&"action_four",
		&"react_one",
		&"react_two",
		&"react_three",
		&"escape_swarm",
		&"stop_clock",
		&"pause",
	],
}
const ALL_DEVICES := -1


## Binds the event's control. An action that had it takes the old one in exchange, so nothing is
## left unbound or bound twice in a group. Returns that other action, or an empty name.
static func rebind(action: StringName, event: InputEvent) -> StringName:
	var code := encode(event)
	var gamepad := InputNames.is_gamepad(event)
	var old := encode(InputNames.event_for(action, gamepad))
	if code.is_empty() or old.is_empty() or old == code:
		return &""
	# The exchange may clash in a further group, so it spreads until nothing does.
	var changes: Dictionary[StringName, String] = {action: code}
	var waiting: Array[StringName] = [action]
	while not waiting.is_empty():
		var changed: StringName = waiting.pop_front()
		for other: StringName in _get_rivals(changed):
			var held := encode(InputNames.event_for(other, gamepad))
			if held == changes[changed] and other not in changes:
				changes[other] = old if held == code else code
				waiting.append(other)
	for changed: StringName in changes:
		_replace(changed, decode(changes[changed]))
	return changes.keys()[1] if changes.size() > 1 else &""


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
	var wanted: Array[Array] = []
	for action: StringName in ACTIONS:
		var entry: Variant = codes.get(String(action), [])
		for code: Variant in entry if entry is Array else [""]:
			var event := decode(str(code))
			if event == null:
				faulty.append(action)
			else:
				rebind(action, event)
				wanted.append([action, event])
	_undo_stray_exchanges(wanted)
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


static func _get_rivals(action: StringName) -> Array:
	var rivals := []
	for group: Array in GROUPS.values():
		if action in group:
			rivals.append_array(
				group.filter(func(other: StringName) -> bool: return other != action)
			)
	return rivals


# Binding one by one can move an action that was already in place. `wanted` is [action, event]s.
static func _undo_stray_exchanges(wanted: Array[Array]) -> void:
	var sound := to_codes()
	wanted = wanted.filter(
		func(pair: Array) -> bool:
			return InputNames.event_for(pair[0], InputNames.is_gamepad(pair[1])) != null
	)
	for pair: Array in wanted:
		_replace(pair[0], pair[1])
	if _has_clash():
		for action: String in sound:
			for code: String in sound[action]:
				_replace(action, decode(code))


static func _has_clash() -> bool:
	var codes := to_codes()
	for group: Array in GROUPS.values():
		var taken := {}
		for action: String in group:
			for code: String in codes[action]:
				if code in taken:
					return true
				taken[code] = true
	return false


static func _replace(action: StringName, event: InputEvent) -> void:
	Input.action_release(action)
	InputMap.action_erase_event(action, InputNames.event_for(action, InputNames.is_gamepad(event)))
	InputMap.action_add_event(action, event)
