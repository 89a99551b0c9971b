@tool
extends "../page.gd"
## The catalog as a table, edited in its cells.

const SECTION := "combos"
const NONE := "none"
## Each column's field, and its least width in ems.
const COLUMNS: Dictionary[String, float] = {
	"name": 10.3,
	"style": 9.0,
	"tier": 7.0,
	"level": 3.8,
	"keys": 9.6,
	"finisher": 8.8,
	"power": 4.3,
	"effect": 7.5,
	"id": 10.0,
	"clip": 8.0,
}

var _id := ""
var _index := 0
var _column := 0
var _choices: Dictionary[String, PackedStringArray] = {}
var _filling := false

@onready var _bar: Control = %EntryBar
@onready var _table: Tree = %Table


func refresh() -> void:
	_filling = true
	_choices.clear()
	var root := _table.get_root() if _table.get_root() else _make_columns()
	var count := 0
	for entry: Dictionary in file.document.entries(SECTION):
		if _bar.admits(" ".join(file.document.values(SECTION, entry.id).values())):
			_fill(
				root.get_child(count) if count < root.get_child_count() else root.create_child(),
				entry
			)
			count += 1
	while root.get_child_count() > count:
		root.get_child(-1).free()
	var items := root.get_children()
	var found := items.rfind_custom(
		func(it: TreeItem) -> bool: return it.get_meta(&"entry").id == _id
	)
	if items:
		var item := items[found if found >= 0 else mini(_index, count - 1)]
		if not item.is_selected(_column):
			item.select(_column)
			_table.ensure_cursor_is_visible.call_deferred()
	_filling = false
	%KeyPad.offer(_key_names())
	_on_cell_selected()


func reveal(place: Dictionary) -> bool:
	if place.section != SECTION:
		return false
	if place.id != _id:
		_bar.clear_filter()
	_id = place.id
	if place.get("path", "") in COLUMNS:
		_column = COLUMNS.keys().find(place.path)
	return true


func _key_names() -> Dictionary[String, String]:
	var names: Dictionary[String, String] = {}
	for entry: Dictionary in file.document.entries("keys"):
		var title: String = file.document.values("keys", entry.id).get("name", "")
		if entry.id:
			names[entry.id] = title if title else entry.id
	return names


func _make_columns() -> TreeItem:
	_table.columns = COLUMNS.size()
	var em := _table.get_theme_font_size(&"font_size")
	for column: int in COLUMNS.size():
		var field: String = COLUMNS.keys()[column]
		_table.set_column_title(column, field.capitalize())
		_table.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		_table.set_column_custom_minimum_width(column, int(COLUMNS[field] * em))
	return _table.create_item()


func _fill(item: TreeItem, entry: Dictionary) -> void:
	item.set_meta(&"entry", entry)
	for row: Dictionary in file.document.rows(SECTION, entry.id):
		var column := COLUMNS.keys().find(row.path)
		if column < 0:
			continue
		_fill_cell(item, column, row, entry.id)
		item.set_metadata(column, row)
		item.set_editable(column, true)
		item.set_tooltip_text(column, "%s\n%s" % [row.help, _bar.ORIGINS[entry.origin]])
		if entry.origin == "built_in" or not row.written:
			item.set_custom_color(column, get_theme_color(&"font_placeholder_color", &"LineEdit"))
		else:
			item.clear_custom_color(column)


func _fill_cell(item: TreeItem, column: int, row: Dictionary, id: String) -> void:
	if row.kind in ["id", "choice"]:
		if row.path not in _choices:
			_choices[row.path] = file.document.choices(SECTION, id, row.path)
		var names := _choices[row.path].duplicate()
		if row.optional:
			names.insert(0, NONE)
		var shown: String = NONE if row.value == null else row.value
		if shown not in names:
			names.append(shown)
		row.names = names
		item.set_cell_mode(column, TreeItem.CELL_MODE_RANGE)
		# A cell reads commas and colons as the syntax of its list.
		item.set_text(column, "\n".join(names).replace_chars(",:", KEY_SPACE).replace("\n", ","))
		item.set_range(column, names.find(shown))
	elif row.value is float and row.step >= 1.0:
		item.set_text(column, str(int(row.value)))
	else:
		item.set_text(column, "" if row.value == null else str(row.value))


## A tree marks only the cell, and the key pad works on the whole row.
func _mark_row(marked: TreeItem) -> void:
	var tint := Color(get_theme_color(&"accent_color", &"Editor"), 0.18)
	for item: TreeItem in _table.get_root().get_children():
		for column: int in COLUMNS.size():
			item.set_custom_bg_color(column, tint if item == marked else Color.TRANSPARENT)


func _on_cell_selected() -> void:
	if _filling:
		return
	var item := _table.get_selected()
	_bar.noun = "combo"
	_bar.aim(file, SECTION, item.get_meta(&"entry") if item else {})
	%KeyPad.visible = item != null
	_mark_row(item)
	if item:
		_id = item.get_meta(&"entry").id
		_index = item.get_index()
		_column = maxi(_table.get_selected_column(), 0)
		%KeyPad.keys = item.get_text(COLUMNS.keys().find("keys"))
		var style: Variant = item.get_metadata(COLUMNS.keys().find("style")).value
		_bar.starts_with = {style = style} if style else {}


func _on_cell_edited() -> void:
	var item := _table.get_edited()
	var column := _table.get_edited_column()
	var row: Dictionary = item.get_metadata(column)
	var id: String = item.get_meta(&"entry").id
	var text: String = (
		row.names[item.get_range(column)] if "names" in row else item.get_text(column)
	)
	if row.optional and text in ["", NONE]:
		file.set_value(SECTION, id, row.path, null)
	elif row.has_default and text.is_empty():
		file.reshape(SECTION, id, row.path, "clear")
	elif row.kind == "number" and text.replace(",", ".").is_valid_float():
		file.set_value(SECTION, id, row.path, text.replace(",", ".").to_float())
	else:
		file.set_value(SECTION, id, row.path, text)
	# An entry such as "l h" for "L H" changes nothing, and is still to be tidied.
	refresh.call_deferred()


func _on_keys_tapped(keys: String) -> void:
	file.set_value(SECTION, _id, "keys", keys)
