@tool
extends ScrollContainer
## Every field of an entry. Rows are kept between edits, so that focus and scrolling stay put.

const FieldRow := preload("field_row.gd")
const OpenFile := preload("../files/open_file.gd")
const ROW := preload("field_row.tscn")

var _file: OpenFile
var _section := ""
var _id := ""
var _rows: Dictionary[String, FieldRow] = {}
var _unfolded: Dictionary[String, bool] = {}
var _pointed := ""


func show_entry(file: OpenFile, section: String, id: String) -> void:
	_file = file
	_section = section
	_id = id
	var unused := _rows.duplicate()
	var folded := ""
	var count := 0
	for row: Dictionary in file.document.rows(section, id):
		if folded and row.path.begins_with(folded):
			continue
		row.foldable = row.is_item and row.kind == "record" and row.value != ""
		if row.foldable and _pointed.begins_with(row.path + "/"):
			_unfolded[row.path] = true
		row.folded = row.foldable and not _unfolded.get(row.path, false)
		folded = row.path + "/" if row.folded else ""
		if row.kind in ["id", "choice"]:
			row.choices = file.document.choices(section, id, row.path)
		var key := "%s %s" % [row.path, row.kind]
		unused.erase(key)
		%Rows.move_child(_row_for(key), count)
		_rows[key].show_row(row)
		count += 1
	for key: String in unused:
		_rows[key].retire()
		_rows.erase(key)
	if _pointed:
		_go_to(_pointed)
		_pointed = ""


## The next showing scrolls to this field and marks it.
func point_at(path: String) -> void:
	_pointed = path


func find_row(path: String) -> FieldRow:
	for row: FieldRow in _rows.values():
		if row.path == path:
			return row
	return find_row(path.get_base_dir()) if "/" in path else null


func _row_for(key: String) -> FieldRow:
	if key not in _rows:
		var row: FieldRow = ROW.instantiate()
		row.value_set.connect(_on_value_set)
		row.reshaped.connect(_on_reshaped)
		row.fold_toggled.connect(_on_fold_toggled)
		%Rows.add_child(row)
		_rows[key] = row
	return _rows[key]


func _go_to(path: String) -> void:
	# The rows have no places until their container has sorted them.
	await get_tree().process_frame
	var row := find_row(path)
	if row:
		ensure_control_visible(row)
		row.flash()


func _on_value_set(path: String, value: Variant) -> void:
	_file.set_value(_section, _id, path, value)


func _on_reshaped(path: String, verb: String) -> void:
	_file.reshape(_section, _id, path, verb)
	var length: Variant = _file.document.values(_section, _id).get(path)
	if verb == "add" and length is float:
		_unfolded["%s/%d" % [path, length - 1]] = true


func _on_fold_toggled(path: String) -> void:
	_unfolded[path] = not _unfolded.get(path, false)
	show_entry(_file, _section, _id)
