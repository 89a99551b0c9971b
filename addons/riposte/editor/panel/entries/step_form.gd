@tool
extends HFlowContainer
## What the next key of a pattern is pressed with: directions, a motion, a hold or another key.

signal changed

## By name, in a numpad's digits. Those in brackets are held first.
const MOTIONS: Dictionary[String, String] = {
	"No motion": "",
	"Quarter circle forward": "236",
	"Quarter circle back": "214",
	"Dragon punch": "623",
	"Half circle forward": "41236",
	"Half circle back": "63214",
	"Forward twice": "656",
	"Down twice": "252",
	"Charge back, forward": "[4]6",
	"Charge down, up": "[2]8",
}
const OPPOSITES: Dictionary[StringName, NodePath] = {
	&"Up": ^"Down", &"Down": ^"Up", &"Back": ^"Forward", &"Forward": ^"Back"
}


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	for title: String in MOTIONS:
		%Motion.add_item(("%s  %s" % [title, MOTIONS[title]]).strip_edges())
	for button: Button in %Directions.get_children():
		button.toggled.connect(_on_direction_toggled.bind(button))


## Whether the next key joins the last step, in place of starting one.
func is_together() -> bool:
	return %Together.button_pressed


## Only a step of one key, plainly pressed, can take a second.
func allow_together(is_allowed: bool) -> void:
	%Together.disabled = not is_allowed
	%Together.set_pressed_no_signal(is_together() and is_allowed)


## The step that this key makes.
func spell(letter: String) -> String:
	var step: String = MOTIONS.values()[%Motion.selected]
	for button: Button in %Directions.get_children():
		if button.button_pressed:
			step += button.name.to_lower() + "+"
	if %Hold.button_pressed:
		return step + "[%s]" % letter
	return step + ("]%s[" % letter if %Release.button_pressed else letter)


func reset() -> void:
	%Motion.select(0)
	for button: Button in %Directions.get_children() + [%Hold, %Release, %Together]:
		button.set_pressed_no_signal(false)


## A step has held directions or a motion, and not both.
func _on_direction_toggled(is_on: bool, button: Button) -> void:
	if is_on:
		%Directions.get_node(OPPOSITES[button.name]).set_pressed_no_signal(false)
		%Motion.select(0)


func _on_motion_selected(_index: int) -> void:
	for button: Button in %Directions.get_children():
		button.set_pressed_no_signal(false)


func _on_press_toggled(is_on: bool, title: StringName) -> void:
	for button: Button in [%Hold, %Release, %Together]:
		button.set_pressed_no_signal(is_on and button.name == title)
	changed.emit()
