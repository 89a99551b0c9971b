@tool
extends "../page.gd"
## A section's entries in a list, beside the fields of the selected one.

@export var section := ""
## What one entry is called.
@export var noun := ""
## Moves and forms share a section. A form is a move with a lineage.
@export var forms := false

var _id := ""
var _index := 0
var _entries: Array[Dictionary] = []

@onready var _bar: Control = %EntryBar
@onready var _list: ItemList = %List


func refresh() -> void:
	var admitted := func(entry: Dictionary) -> bool:
		return _belongs(entry) and _bar.admits("%s %s" % [entry.id, entry.lineage])
	_entries.assign(file.document.entries(section).filter(admitted))
	_list.clear()
	for entry: Dictionary in _entries:
		var item := _list.add_item(entry.id)
		_list.set_item_tooltip(item, "%s\n%s" % [entry.id, _bar.ORIGINS[entry.origin]])
		if entry.origin == "built_in":
			_list.set_item_custom_fg_color(
				item, get_theme_color(&"font_placeholder_color", &"LineEdit")
			)
	var found := _entries.rfind_custom(func(entry: Dictionary) -> bool: return entry.id == _id)
	_show_entry(found if found >= 0 else clampi(_index, 0, _entries.size() - 1))


func reveal(place: Dictionary) -> bool:
	if place.section != section:
		return false
	var named := func(entry: Dictionary) -> bool: return entry.id == place.id
	var found: Array = file.document.entries(section).filter(named)
	if not (_belongs(found.back()) if found else visible):
		return false
	if place.id != _id:
		_bar.clear_filter()
	_id = place.id
	%Form.point_at(place.get("path", ""))
	return true


func _belongs(entry: Dictionary) -> bool:
	return entry.lineage.is_empty() != forms


func _show_entry(index: int) -> void:
	var entry := {} if _entries.is_empty() else _entries[index]
	_bar.noun = noun
	_bar.aim(file, section, entry)
	%Detail.visible = not entry.is_empty()
	if entry.is_empty():
		return
	_index = index
	_id = entry.id
	_list.select(index)
	_list.ensure_current_is_visible()
	if forms:
		_bar.starts_with = {name = "New Form", lineage = entry.lineage, telegraph = 0.9}
	%Origin.text = _bar.ORIGINS[entry.origin]
	%Origin.visible = entry.origin == "built_in"
	%Form.show_entry(file, section, _id)
	%Timeline.visible = section == "moves"
	if %Timeline.visible:
		%Timeline.show_times(file.document.values(section, _id), file.document.values("tuning", ""))


func _on_time_dragged(field: String, seconds: float) -> void:
	file.set_value(section, _id, field, seconds)
