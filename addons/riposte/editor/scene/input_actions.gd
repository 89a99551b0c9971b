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


## Puts the adding of those that the project lacks into the action that is being made.
static func add_missing(history: EditorUndoRedoManager) -> void:
	var missing := KEYS.keys().filter(
		func(action: String) -> bool: return not ProjectSettings.has_setting("input/" + action)
	)
	for action: String in missing:
		var binding := {"deadzone": 0.2, "events": _events(action)}
		history.add_do_method(ProjectSettings, &"set_setting", "input/" + action, binding)
		history.add_undo_method(ProjectSettings, &"set_setting", "input/" + action, null)
	if missing:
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
