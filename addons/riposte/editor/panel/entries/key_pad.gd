@tool
extends HFlowContainer
## A combo's pattern as a row of keys, with buttons to tap more in.

signal tapped(keys: String)

const MOST_KEYS := 8

var keys := "":
	set(value):
		keys = value
		_steps.assign(_pattern.search_all(value.to_upper()).map(_spell))
		_starting_over = false
		_show_steps()

var _pattern := RegEx.create_from_string("([LHDJG])[\\s,]*(\\*?)")
var _steps: Array[String] = []
## A pattern can't be empty, so the old one stays in the file until the first new key.
var _starting_over := false


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	for index: int in MOST_KEYS:
		var step: Button = %Step.duplicate()
		step.visible = true
		step.pressed.connect(_toggle_beat.bind(index))
		%Steps.add_child(step)
	for button: Button in %Keys.get_children():
		button.pressed.connect(_tap.bind(button.name.left(1)))


func _spell(found: RegExMatch) -> String:
	return found.get_string(1) + found.get_string(2)


func _show_steps() -> void:
	for index: int in %Steps.get_child_count():
		var step: Button = %Steps.get_child(index)
		step.disabled = index >= _steps.size() or _starting_over
		step.text = "" if step.disabled else _steps[index]
		step.set_pressed_no_signal(step.text.ends_with("*"))
	for button: Button in %Keys.get_children():
		button.disabled = _steps.size() >= MOST_KEYS and not _starting_over
	%Back.disabled = _starting_over


func _tap(letter: String) -> void:
	_send([letter] if _starting_over else _steps + [letter])


func _toggle_beat(index: int) -> void:
	var steps := _steps.duplicate()
	steps[index] = steps[index].left(1) if steps[index].ends_with("*") else steps[index] + "*"
	_send(steps)


func _send(steps: Array) -> void:
	keys = " ".join(steps)
	tapped.emit(keys)


func _on_back_pressed() -> void:
	if _steps.size() > 1:
		_send(_steps.slice(0, -1))
	else:
		_on_clear_pressed()


func _on_clear_pressed() -> void:
	_starting_over = true
	_show_steps()
