@tool
extends HBoxContainer
## Chooses, makes and saves files.

signal save_pressed

const Shelf := preload("shelf.gd")

var shelf: Shelf

var _dialog: EditorFileDialog
var _copy_built_in := true
var _when_made: Callable

@onready var _files: OptionButton = %Files


func _ready() -> void:
	%New.get_popup().index_pressed.connect(func(index: int) -> void: ask_for_new(index == 0))


func refresh() -> void:
	var paths := Shelf.data_files()
	if shelf.current and shelf.current.path not in paths:
		paths.append(shelf.current.path)
	_files.clear()
	for path: String in paths:
		var file := shelf.find(path)
		_files.add_item(path.trim_prefix("res://") + ("(*)" if file and file.is_unsaved() else ""))
		_files.set_item_metadata(-1, path)
	_files.select(paths.find(shelf.current.path) if shelf.current else -1)
	_files.disabled = paths.is_empty()
	if shelf.current == null:
		_files.text = "The project has no .ron files" if paths.is_empty() else "Open a data file"
	%Save.disabled = shelf.current == null or not shelf.current.is_unsaved()
	%ForProject.visible = shelf.current != null
	if shelf.current:
		%ForProject.set_pressed_no_signal(shelf.current.path == Shelf.project_path())
	%Contents.show_file(shelf.current)


## [param when_made] is given the new file's path.
func ask_for_new(copy_built_in: bool, when_made := Callable()) -> void:
	_copy_built_in = copy_built_in
	_when_made = when_made
	if _dialog == null:
		_dialog = EditorFileDialog.new()
		_dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
		# The shelf never writes over a file, so there is nothing to confirm.
		_dialog.disable_overwrite_warning = true
		_dialog.add_filter("*.ron", "Riposte data")
		_dialog.file_selected.connect(_on_path_chosen)
		add_child(_dialog)
	_dialog.title = "Copy the Built-in Data" if copy_built_in else "New Data File"
	_dialog.current_file = "combat.ron"
	_dialog.popup_file_dialog()


func _on_path_chosen(path: String) -> void:
	if shelf.create(path, _copy_built_in) and _when_made.is_valid():
		_when_made.call(path)


func _on_save_pressed() -> void:
	save_pressed.emit()


func _on_file_selected(index: int) -> void:
	shelf.open(_files.get_item_metadata(index))


func _on_for_project_toggled(on: bool) -> void:
	shelf.use_for_project(shelf.current.path if on else "")
