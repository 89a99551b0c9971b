@tool
extends RefCounted
## The input actions that the starter's controller reads.

const KEYS: Dictionary[String, Array] = {
	"move_left": [KEY_A, KEY_LEFT],
	"move_right": [KEY_D, KEY_RIGHT],
	"move_up": [KEY_W, KEY_UP],
	"move_down": [KEY_S, KEY_DOWN],
	"attack_light": [KEY_J],
	"attack_heavy": [KEY_K],
	"dodge": [KEY_SHIFT],
	"jump": [KEY_SPACE],
	"guard": [KEY_Q],
}
const CLICKS: Dictionary[String, MouseButton] = {
	"attack_light": MOUSE_BUTTON_LEFT,
	"attack_heavy": MOUSE_BUTTON_RIGHT,
}
const BUTTONS: Dictionary[String, JoyButton] = {
	"attack_light": JOY_BUTTON_X,
	"attack_heavy": JOY_BUTTON_Y,
	"dodge": JOY_BUTTON_B,
	"jump": JOY_BUTTON_A,
	"guard": JOY_BUTTON_LEFT_SHOULDER,
}
const STICK: Dictionary[String, Array] = {
	"move_left": [JOY_AXIS_LEFT_X, -1.0],
	"move_right": [JOY_AXIS_LEFT_X, 1.0],
	"move_up": [JOY_AXIS_LEFT_Y, -1.0],
	"move_down": [JOY_AXIS_LEFT_Y, 1.0],
}
const ANY_DEVICE := -1
## Those that a body needs when its own script moves it.
const FIGHTING: Array[String] = ["attack_light", "attack_heavy", "dodge", "jump", "guard"]


static func missing(actions: Array) -> Array:
	return actions.filter(
		func(action: String) -> bool: return not ProjectSettings.has_setting("input/" + action)
	)


## What the project binds to an action on the keyboard and the mouse, or else on anything.
static func keys_of(action: String) -> String:
	var events: Array = ProjectSettings.get_setting("input/" + action, {}).get("events", [])
	var names := PackedStringArray()
	for event: InputEvent in events:
		if event is InputEventKey and event.physical_keycode:
			names.append(event.as_text_physical_keycode())
		elif event is InputEventKey or event is InputEventMouseButton:
			names.append(event.as_text())
	if names:
		return " or ".join(names)
	return events[0].as_text() if events else "unbound"


## Puts the adding of those that the project lacks into the action that is being made.
static func add_missing(history: EditorUndoRedoManager, actions: Array = KEYS.keys()) -> void:
	var lacking := missing(actions)
	for action: String in lacking:
		var binding := {"deadzone": 0.2, "events": _events(action)}
		history.add_do_method(ProjectSettings, &"set_setting", "input/" + action, binding)
		history.add_undo_method(ProjectSettings, &"set_setting", "input/" + action, null)
	if lacking:
		history.add_do_method(ProjectSettings, &"save")
		history.add_undo_method(ProjectSettings, &"save")


static func _events(action: String) -> Array:
	var events := []
	for keycode: Key in KEYS[action]:
		events.append(InputEventKey.new())
		events[-1].physical_keycode = keycode
	if action in CLICKS:
		events.append(InputEventMouseButton.new())
		events[-1].button_index = CLICKS[action]
	if action in BUTTONS:
		events.append(InputEventJoypadButton.new())
		events[-1].button_index = BUTTONS[action]
	if action in STICK:
		events.append(InputEventJoypadMotion.new())
		events[-1].axis = STICK[action][0]
		events[-1].axis_value = STICK[action][1]
	for event: InputEvent in events:
		event.device = ANY_DEVICE
	return events
