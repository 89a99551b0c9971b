@tool
extends HBoxContainer
## Changes to a whole file: its format, its packs, and combos from a table.

const OpenFile := preload("open_file.gd")

var _file: OpenFile
var _dialog: EditorFileDialog

@onready var _packs: PopupMenu = %Packs.get_popup()


func _ready() -> void:
	_packs.hide_on_checkable_item_selection = false
	_packs.index_pressed.connect(_on_pack_pressed)


func show_file(file: OpenFile) -> void:
	_file = file
	visible = file != null and file.document.is_readable()
	if not visible:
		return
	%Upgrade.visible = file.document.is_outdated()
	_packs.clear()
	var packs: Dictionary = file.document.packs()
	for id: String in packs:
		_packs.add_check_item(id.capitalize())
		_packs.set_item_metadata(-1, id)
		_packs.set_item_checked(-1, packs[id])
	_packs.add_separator()
	_packs.add_item("Leave All Out")


func import_table(path: String) -> void:
	var bytes := FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		_file.refused.emit("%s: the file can't be opened" % path)
		return
	var action := func() -> void:
		var passed_over: String = _file.document.import_table(path.get_file(), bytes)
		if passed_over:
			_file.refused.emit.call_deferred(passed_over)
	_file.change("Import %s" % path.get_file(), "", "", action)


func _on_pack_pressed(index: int) -> void:
	var id: Variant = _packs.get_item_metadata(index)
	var action := Callable(_file.document, &"drop_packs")
	if id != null:
		action = Callable(_file.document, &"set_pack").bind(id, not _packs.is_item_checked(index))
	_file.change("Choose packs", "", "", action)


func _on_upgrade_pressed() -> void:
	_file.change("Upgrade %s" % _file.path.get_file(), "", "", Callable(_file.document, &"upgrade"))


func _on_import_pressed() -> void:
	if _dialog == null:
		_dialog = EditorFileDialog.new()
		_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
		_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
		_dialog.title = "Import a Table of Combos"
		_dialog.add_filter("*.csv, *.tsv, *.txt", "Tables")
		_dialog.file_selected.connect(import_table)
		add_child(_dialog)
	_dialog.popup_file_dialog()
