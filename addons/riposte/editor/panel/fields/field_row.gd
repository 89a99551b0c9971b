@tool
extends VBoxContainer
## One value of an entry, with the control that suits its kind. A default is shown dimmed.

signal value_set(path: String, value: Variant)
signal reshaped(path: String, verb: String)
signal fold_toggled(path: String)

const CONTROLS: Dictionary[String, NodePath] = {
	"text": ^"%Text",
	"keys": ^"%Text",
	"number": ^"%Number",
	"flag": ^"%Flag",
	"color": ^"%Color",
	"id": ^"%Choice",
	"choice": ^"%Choice",
	"list": ^"%Summary",
	"record": ^"%Summary",
}

var path := ""

var _row := {}
var _grabbed := false


func show_row(row: Dictionary) -> void:
	_row = row
	path = row.path
	var em := get_theme_font_size(&"font_size", &"Label")
	%Heading.text = row.group
	%Heading.visible = not row.group.is_empty()
	%Indent.custom_minimum_size.x = path.count("/") * em * 0.8
	%Label.text = row.label.capitalize()
	%Label.modulate.a = 1.0 if row.written else 0.6
	%Line.tooltip_text = row.help + ("" if row.written else "\nThe file leaves it at its default.")
	%Fold.visible = row.foldable
	%Fold.icon_name = &"GuiTreeArrowRight" if row.folded else &"GuiTreeArrowDown"
	%Reset.visible = row.written and row.has_default
	%Add.visible = row.kind == "list"
	%Raise.visible = row.is_item
	%Raise.disabled = path.ends_with("/0")
	%Remove.visible = row.is_item
	var control := get_node(CONTROLS[row.kind]) as Control
	%Unset.visible = row.value == null and row.optional and control not in [%Choice, %Text]
	control.visible = not %Unset.visible
	control.accessibility_name = %Label.text
	_show_value(row.value)


## Leaves without reporting the loss of its focus as an edit.
func retire() -> void:
	set_block_signals(true)
	hide()
	queue_free()


func flash() -> void:
	%Label.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))
	var tween := create_tween()
	tween.tween_interval(2.5)
	tween.tween_callback(%Label.remove_theme_color_override.bind(&"font_color"))


func _show_value(value: Variant) -> void:
	match _row.kind:
		"text", "keys":
			%Text.placeholder_text = "not set" if _row.optional else ""
			if %Text.text != _text():
				%Text.text = _text()
		"number":
			%Number.set_block_signals(true)
			%Number.step = _row.step
			%Number.min_value = _row.min
			%Number.max_value = _row.max
			%Number.suffix = _row.unit
			%Number.value = 0.0 if value == null else value
			%Number.set_block_signals(false)
			%Number.queue_redraw()
		"flag":
			%Flag.set_pressed_no_signal(value == true)
		"color":
			%Color.color = Color.BLACK if value == null else value
		"id", "choice":
			_show_choices()
		"list":
			%Summary.text = "%d item%s" % [value, "" if value == 1 else "s"]
		"record":
			%Summary.text = _text()


func _show_choices() -> void:
	var choice: OptionButton = %Choice
	choice.clear()
	if _row.optional:
		choice.add_item("not set")
	for index: int in _row.choices.size():
		choice.add_item(_row.choices[index])
		choice.set_item_metadata(-1, _row.choices[index])
		if _row.kind == "choice":
			choice.set_item_tooltip(-1, _row.choice_help[index])
	var found: int = _row.choices.find(_text())
	choice.select(found + int(_row.optional))
	if found < 0 and _row.value != null:
		choice.select(-1)
		choice.text = "%s (unknown)" % _row.value


func _text() -> String:
	return "" if _row.value == null else _row.value


func _reshape(verb: String) -> void:
	reshaped.emit(path, verb)


func _on_text_entered() -> void:
	if %Text.text == _text():
		return
	if %Text.text.is_empty() and _row.optional:
		value_set.emit(path, null)
	elif %Text.text.is_empty() and _row.has_default:
		_reshape("clear")
	else:
		value_set.emit(path, %Text.text)


## A drag is one step of the history, made when it ends. A click grabs too, and ends in typing.
func _on_number_grabbed(grabbed: bool) -> void:
	_grabbed = grabbed
	if not grabbed and _row.value != null and absf(%Number.value - _row.value) > _row.step * 0.6:
		_on_number_changed(%Number.value)


func _on_number_changed(value: float) -> void:
	if not _grabbed:
		value_set.emit(path, value)


func _on_flag_toggled(on: bool) -> void:
	value_set.emit(path, on)


func _on_color_picked() -> void:
	value_set.emit(path, %Color.color)


func _on_choice_selected(index: int) -> void:
	value_set.emit(path, %Choice.get_item_metadata(index))


func _on_fold_pressed() -> void:
	fold_toggled.emit(path)
