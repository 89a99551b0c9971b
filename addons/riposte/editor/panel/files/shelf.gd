@tool
extends RefCounted
## The open files. Each keeps its unsaved edits while another is shown.

## The current file is another, or its text or state changed.
signal changed
signal touched(place: Dictionary)
signal refused(why: String)

const OpenFile := preload("open_file.gd")

var history: EditorUndoRedoManager
var new_document: Callable
var current: OpenFile

var _files: Array[OpenFile] = []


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


## Writes a copy of the built-in data, or a file that changes nothing yet, and opens it.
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
	EditorInterface.get_resource_filesystem().update_file(path)
	open(path)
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
