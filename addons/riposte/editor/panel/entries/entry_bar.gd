@tool
extends HBoxContainer
## Filters, adds, duplicates and removes the entries of a section.

signal filter_changed

const OpenFile := preload("../files/open_file.gd")
const ORIGINS: Dictionary[String, String] = {
	"built_in": "Built in. Editing it copies it into this file.",
	"override": "In this file, in place of the built-in one.",
	"own": "In this file.",
}

## What one entry is called.
var noun := ""
## Fields that a new entry starts with.
var starts_with := {}

var _file: OpenFile
var _section := ""
var _id := ""


## [param entry] is the selected one, or empty.
func aim(file: OpenFile, section: String, entry: Dictionary) -> void:
	_file = file
	_section = section
	_id = entry.get("id", "")
	%Add.tooltip_text = "Add a new %s." % noun
	%Duplicate.disabled = entry.is_empty()
	%Remove.disabled = not entry.get("removable", false)
	%Remove.tooltip_text = "Remove this %s from the file." % noun
	if entry.get("origin") == "override":
		%Remove.tooltip_text += " The built-in one returns."
	elif entry and not entry.removable:
		%Remove.tooltip_text = "A built-in %s can be changed, but not removed." % noun


func admits(text: String) -> bool:
	var wanted: String = %Filter.text.strip_edges()
	return wanted.is_empty() or text.containsn(wanted) or text.capitalize().containsn(wanted)


func clear_filter() -> void:
	%Filter.text = ""


func _add() -> String:
	var id: String = _file.document.add_entry(_section, "new_" + noun.to_snake_case())
	for field: String in starts_with:
		_file.document.set_value(_section, id, field, starts_with[field])
	return id


func _on_add_pressed() -> void:
	clear_filter()
	_file.change("Add %s" % noun, _section, _id, _add)


func _on_duplicate_pressed() -> void:
	_act("Duplicate", &"duplicate_entry")


func _on_remove_pressed() -> void:
	_act("Remove", &"remove_entry")


func _act(verb: String, method: StringName) -> void:
	var action := Callable(_file.document, method).bind(_section, _id)
	_file.change("%s %s" % [verb, _id], _section, _id, action)


func _on_filter_changed(_text: String) -> void:
	filter_changed.emit()
