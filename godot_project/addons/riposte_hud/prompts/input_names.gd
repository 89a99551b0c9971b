class_name InputNames
extends RefCounted
## Short names for keys, buttons and sticks, as a prompt shows them.

enum Pad { AUTO, XBOX, PLAYSTATION, NINTENDO }

## USB vendors, for pads whose names say nothing.
const VENDORS: Dictionary[int, Pad] = {0x054C: Pad.PLAYSTATION, 0x057E: Pad.NINTENDO}
const PAD_WORDS: Dictionary[Pad, String] = {
	Pad.PLAYSTATION: r"playstation|dualshock|dualsense|sony|\bps[2-5]\b",
	Pad.NINTENDO: r"nintendo|switch|joy-?con",
}
## Godot names a button by its place on an Xbox pad. Other pads print these there.
const RENAMED: Dictionary[Pad, Dictionary] = {
	Pad.PLAYSTATION:
	{
		"A": "Cross",
		"B": "Circle",
		"X": "Square",
		"Y": "Triangle",
		"View": "Share",
		"Start": "Options",
		"LB": "L1",
		"RB": "R1",
		"LT": "L2",
		"RT": "R2",
	},
	Pad.NINTENDO:
	{
		"A": "B",
		"B": "A",
		"X": "Y",
		"Y": "X",
		"View": "Minus",
		"Start": "Plus",
		"LB": "L",
		"RB": "R",
		"LT": "ZL",
		"RT": "ZR",
	},
}
const MOUSE_BUTTONS: Dictionary[int, String] = {
	MOUSE_BUTTON_LEFT: "Left click",
	MOUSE_BUTTON_RIGHT: "Right click",
	MOUSE_BUTTON_MIDDLE: "Middle click",
	MOUSE_BUTTON_XBUTTON1: "Mouse 4",
	MOUSE_BUTTON_XBUTTON2: "Mouse 5",
}
const PAD_BUTTONS: Dictionary[int, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_BACK: "View",
	JOY_BUTTON_START: "Start",
	JOY_BUTTON_LEFT_STICK: "L3",
	JOY_BUTTON_RIGHT_STICK: "R3",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
	JOY_BUTTON_DPAD_UP: "D-up",
	JOY_BUTTON_DPAD_DOWN: "D-down",
	JOY_BUTTON_DPAD_LEFT: "D-left",
	JOY_BUTTON_DPAD_RIGHT: "D-right",
}
## For each axis, the names of its negative and its positive end.
const PAD_AXES: Dictionary[int, Array] = {
	JOY_AXIS_LEFT_X: ["LS left", "LS right"],
	JOY_AXIS_LEFT_Y: ["LS up", "LS down"],
	JOY_AXIS_RIGHT_X: ["RS left", "RS right"],
	JOY_AXIS_RIGHT_Y: ["RS up", "RS down"],
	JOY_AXIS_TRIGGER_LEFT: ["LT", "LT"],
	JOY_AXIS_TRIGGER_RIGHT: ["RT", "RT"],
}

## The kind of pad that was last used.
static var pad_in_use := Pad.XBOX


static func pad_of(device: int) -> Pad:
	if device not in Input.get_connected_joypads():
		return Pad.XBOX
	return pad_named(
		Input.get_joy_name(device), int(Input.get_joy_info(device).get("vendor_id", 0))
	)


static func pad_named(title: String, vendor := 0) -> Pad:
	for pad: Pad in PAD_WORDS:
		if RegEx.create_from_string(PAD_WORDS[pad]).search(title.to_lower()) != null:
			return pad
	return VENDORS.get(vendor, Pad.XBOX)


static func is_gamepad(event: InputEvent) -> bool:
	return event is InputEventJoypadButton or event is InputEventJoypadMotion


## The action's first event on one kind of device, or null.
static func event_for(action: StringName, gamepad: bool) -> InputEvent:
	if InputMap.has_action(action):
		for event: InputEvent in InputMap.action_get_events(action):
			if is_gamepad(event) == gamepad:
				return event
	return null


static func name_of(event: InputEvent, pad := pad_in_use) -> String:
	var text := ""
	var number := 0
	if event is InputEventKey:
		text = _key_name(event)
	elif event is InputEventMouseButton:
		number = event.button_index
		text = MOUSE_BUTTONS.get(number, "")
	elif event is InputEventJoypadButton:
		number = event.button_index
		text = PAD_BUTTONS.get(number, "")
	elif event is InputEventJoypadMotion:
		number = event.axis
		text = PAD_AXES.get(number, ["", ""])[int(event.axis_value > 0.0)]
	else:
		return ""
	if text.is_empty():
		return TranslationServer.translate("Button {number}").format({"number": number})
	if is_gamepad(event):
		text = RENAMED.get(pad, {}).get(text, text)
	return TranslationServer.translate(text)


static func _key_name(event: InputEventKey) -> String:
	var key := event.physical_keycode
	if key == KEY_NONE:
		key = event.keycode
	elif DisplayServer.get_name() in ["Windows", "macOS", "X11", "Wayland"]:
		# Bindings are positions; the prompt shows what this layout prints there.
		var is_digit := key >= KEY_0 and key <= KEY_9
		if key < KEY_SPECIAL and not is_digit:
			key = DisplayServer.keyboard_get_keycode_from_physical(key)
	return OS.get_keycode_string(key)
