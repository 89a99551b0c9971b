class_name ChoiceRow
extends Button
## A menu entry with a value: left and right step through the choices, and a press takes the next.

## The player has picked another choice. Setting `index` does not emit this.
signal chosen(index: int)

@export var choices: PackedStringArray:
	set(value):
		choices = value
		index = index
## What the entry does, for a screen that explains the focused one.
@export_multiline var about := ""

var index := 0:
	set(value):
		index = clampi(value, 0, maxi(choices.size() - 1, 0))
		if is_node_ready():
			_show_choice()


func _ready() -> void:
	%Less.pressed.connect(_step.bind(-1))
	%More.pressed.connect(_step.bind(1))
	_show_choice()


func _gui_input(event: InputEvent) -> void:
	for action: StringName in [&"ui_left", &"ui_right"]:
		if event.is_action(action):
			accept_event()
		if InputPrompts.presses(event, action):
			_step(-1 if action == &"ui_left" else 1)


func _pressed() -> void:
	_choose(wrapi(index + 1, 0, choices.size()))


func _step(by: int) -> void:
	grab_focus()
	_choose(clampi(index + by, 0, choices.size() - 1))


func _choose(choice: int) -> void:
	if choice != index and not choices.is_empty():
		index = choice
		chosen.emit(index)


func _show_choice() -> void:
	%Value.text = "" if choices.is_empty() else choices[index]
	%Less.disabled = index == 0
	%More.disabled = index >= choices.size() - 1
