@tool
extends VBoxContainer
## A combo's pattern as a row of keys, with buttons to tap more in.

signal tapped(keys: String)

const MOST_KEYS := 8

var keys := "":
	set(value):
		keys = value
		_steps.assign(_pattern.search_all(value.remove_chars(" ,\t")).map(_spell))
		_starting_over = false
		_show_steps()

## A step is any motion and directions, then one or two keys, then perhaps a star.
var _pattern := RegEx.create_from_string(
	(
		r"(?i)(?:(?:up|down|forward|back)\+|\[\d\]|\d)*"
		+ r"(?:\[[a-z]\]|\][a-z]\[|[a-z](?:\+[a-z])?)\*?"
	)
)
## The names of the file's keys, by their letters.
var _names: Dictionary[String, String] = {}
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


## Gives each of the file's keys a button.
func offer(names: Dictionary[String, String]) -> void:
	if names == _names:
		return
	_names = names
	for old: Node in %Keys.get_children():
		old.free()
	for letter: String in names:
		var button := Button.new()
		button.name = letter
		button.text = names[letter]
		button.tooltip_text = "Add %s to the pattern." % letter
		button.pressed.connect(_tap.bind(letter))
		%Keys.add_child(button)
	_show_steps()


func _spell(found: RegExMatch) -> String:
	return found.get_string()


func _show_steps() -> void:
	for index: int in %Steps.get_child_count():
		var step: Button = %Steps.get_child(index)
		step.disabled = index >= _steps.size() or _starting_over
		step.text = "" if step.disabled else _steps[index]
		step.set_pressed_no_signal(step.text.ends_with("*"))
	var last := "" if _starting_over or _steps.is_empty() else _steps[-1].trim_suffix("*")
	var is_plain := RegEx.create_from_string(r"^(\w{2,}\+|[\d\[\]])*\w$").search(last) != null
	%StepForm.allow_together(is_plain)
	for button: Button in %Keys.get_children():
		if %StepForm.is_together():
			button.disabled = last.to_upper().ends_with(button.name)
		else:
			button.disabled = _steps.size() >= MOST_KEYS and not _starting_over
	%Back.disabled = _starting_over


func _tap(letter: String) -> void:
	var steps := [] if _starting_over else _steps.duplicate()
	if %StepForm.is_together():
		steps[-1] = steps[-1].insert(steps[-1].trim_suffix("*").length(), "+" + letter)
	else:
		steps.append(%StepForm.spell(letter))
	%StepForm.reset()
	_send(steps)


func _toggle_beat(index: int) -> void:
	var steps := _steps.duplicate()
	steps[index] = steps[index].left(-1) if steps[index].ends_with("*") else steps[index] + "*"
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
