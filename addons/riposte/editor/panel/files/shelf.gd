@tool
extends RefCounted
## The open files. Each keeps its unsaved edits while another is shown.

## The current file is another, or its text or state changed.
signal changed
signal touched(place: Dictionary)
signal refused(why: String)

const OpenFile := preload("open_file.gd")
const PROJECT_SETTING := "riposte/data/file"

var history: EditorUndoRedoManager
var new_document: Callable
var current: OpenFile

var _files: Array[OpenFile] = []


## The data of every node that names none. Empty for the built-in data.
static func project_path() -> String:
	return ResourceUID.ensure_path(ProjectSettings.get_setting(PROJECT_SETTING, ""))


## The project's data files, from [param folder] down.
static func data_files(folder: EditorFileSystemDirectory = null) -> PackedStringArray:
	if folder == null:
		folder = EditorInterface.get_resource_filesystem().get_filesystem()
	var paths := PackedStringArray()
	for index: int in folder.get_file_count():
		if folder.get_file(index).get_extension().to_lower() == "ron":
			paths.append(folder.get_file_path(index))
	for index: int in folder.get_subdir_count():
		paths.append_array(data_files(folder.get_subdir(index)))
	return paths


func use_for_project(path: String) -> void:
	ProjectSettings.set_setting(PROJECT_SETTING, ResourceUID.path_to_uid(path) if path else "")
	var error := ProjectSettings.save()
	changed.emit()
	if error != OK:
		refused.emit("project.godot was not saved: %s" % error_string(error))


func find(path: String) -> OpenFile:
	var index := _files.find_custom(func(file: OpenFile) -> bool: return file.path == path)
	return _files[index] if index >= 0 else null


func open(path: String) -> void:
	var file := find(path)
	if file == null:
		file = OpenFile.new(path, new_document.call(), history)
		var fault := file.read()
		if fault:
			refused.emit(fault)
			return
		# By index, as a file that held itself would never be freed.
		file.touched.connect(_on_touched.bind(_files.size()))
		file.changed.connect(changed.emit)
		file.refused.connect(refused.emit)
		_files.append(file)
	file.look_at_disk()
	current = file
	changed.emit()


## Writes a copy of the built-in data, or a file that changes nothing yet, and opens it. A project's
## first file becomes its data.
func create(path: String, copy_built_in: bool) -> bool:
	if FileAccess.file_exists(path):
		refused.emit("%s is there already. Open it, or choose another name." % path)
		return false
	var document: RefCounted = new_document.call()
	document.start_file(copy_built_in)
	var fault: String = document.write(ProjectSettings.globalize_path(path))
	if fault:
		refused.emit("%s was not made: %s" % [path, fault])
		return false
	var is_first := data_files().is_empty()
	EditorInterface.get_resource_filesystem().update_file(path)
	open(path)
	if is_first:
		use_for_project(path)
	return true


func unsaved_paths() -> PackedStringArray:
	var paths := PackedStringArray()
	for file: OpenFile in _files:
		if file.is_edited():
			paths.append(file.path)
	return paths


## A deleted file comes back only if it has edits.
func save_all() -> void:
	for file: OpenFile in _files:
		if file.is_edited() and not file.save():
			file.rescue()


func look_at_disk() -> void:
	for file: OpenFile in _files:
		file.look_at_disk()


func follow_move(from: String, to: String) -> void:
	var file := find(from)
	if file:
		file.path = to
		file.look_at_disk()
		changed.emit()


func _on_touched(place: Dictionary, index: int) -> void:
	if place.section:
		current = _files[index]
		touched.emit(place)
