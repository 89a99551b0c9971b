@tool
extends RefCounted
## A data file being edited: its changes, their undoing, and what is on disk.

signal changed
## An edit, or its undoing, happened here.
signal touched(place: Dictionary)
signal refused(why: String)

const RESCUE_SUFFIX := ".unsaved"

var path: String
## The extension's text-preserving editor of RON.
var document: RefCounted
## Whether the file changed on disk while there were unsaved edits.
var in_conflict := false

var _history: EditorUndoRedoManager
var _disk_bytes := PackedByteArray()
var _disk_text := ""
var _missing := false
## Where the edits that are still unsaved were last rescued to.
var _rescued_to := ""


func _init(file_path: String, empty_document: RefCounted, history: EditorUndoRedoManager) -> void:
	path = file_path
	document = empty_document
	_history = history


## Returns why it can't be read, or nothing.
func read() -> String:
	if not FileAccess.file_exists(path):
		return "%s: there is no such file" % path
	var bytes := FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		return "%s: the file can't be opened" % path
	var fault: String = document.decode(path, bytes)
	if fault.is_empty():
		_match_disk(bytes)
	return fault


func is_edited() -> bool:
	return document.get_text() != _disk_text


func is_unsaved() -> bool:
	return _missing or is_edited()


func set_value(section: String, id: String, field: String, value: Variant) -> void:
	var action := func() -> String:
		document.set_value(section, id, field, value)
		return value if field == "id" else id
	change("Set %s of %s" % [field, id if id else section], section, id, action)


## [param verb] is "add", "clear" or "raise".
func reshape(section: String, id: String, field: String, verb: String) -> void:
	var title := "%s %s of %s" % [verb.capitalize(), field, id if id else section]
	change(title, section, id, Callable(document, &"reshape").bind(section, id, field, verb))


## Makes [param action] one step of the editor's history. It may return the id to go on to.
func change(title: String, section: String, id: String, action: Callable) -> void:
	var before: String = document.get_text()
	var next_id: Variant = action.call()
	var refusal: String = document.take_refusal()
	if refusal:
		document.set_text(before)
		changed.emit()
		refused.emit(refusal)
	elif document.get_text() != before:
		var from := {section = section, id = id}
		var to := {section = section, id = next_id if next_id else id}
		# The scene is not what changed, so it isn't marked as unsaved.
		_history.create_action(title, UndoRedo.MERGE_DISABLE, self, false, false)
		_history.add_do_method(self, &"_restore", document.get_text(), to)
		_history.add_undo_method(self, &"_restore", before, from)
		_history.commit_action()


## Never writes over another program's change, unless told to.
func save(overwrite := false) -> bool:
	look_at_disk()
	if in_conflict and not overwrite:
		return false
	var fault: String = document.write(ProjectSettings.globalize_path(path))
	if fault:
		refused.emit("%s was not saved: %s" % [path, fault])
		return false
	_match_disk(document.encode())
	EditorInterface.get_resource_filesystem().update_file(path)
	return true


## Keeps edits that can't go into the file, in case the editor is about to close.
func rescue() -> void:
	for stem: String in [path, "user://" + path.get_file()]:
		var copy := _rescue_path(stem)
		if document.write(ProjectSettings.globalize_path(copy)).is_empty():
			_rescued_to = copy
			push_warning("Riposte: %s was not saved. Your edits are in %s." % [path, copy])
			return


func look_at_disk() -> void:
	_missing = not FileAccess.file_exists(path)
	in_conflict = not _missing and FileAccess.get_file_as_bytes(path) != _disk_bytes
	if in_conflict and not is_edited():
		reload()
	elif in_conflict or _missing:
		changed.emit()


## A step of the history, so that the edits that it drops can be had back.
func reload() -> void:
	var action := func() -> void:
		var fault := read()
		if fault:
			refused.emit(fault)
	change("Reload %s" % path.get_file(), "", "", action)


## An earlier rescue may be the only copy of other edits.
func _rescue_path(stem: String) -> String:
	var copy := stem + RESCUE_SUFFIX
	var number := 1
	while copy != _rescued_to and FileAccess.file_exists(copy):
		number += 1
		copy = "%s.%d%s" % [stem, number, RESCUE_SUFFIX]
	return copy


func _match_disk(bytes: PackedByteArray) -> void:
	_rescued_to = ""
	_disk_bytes = bytes
	_disk_text = document.get_text()
	_missing = false
	in_conflict = false
	changed.emit()


func _restore(text: String, place: Dictionary) -> void:
	document.set_text(text)
	changed.emit()
	touched.emit(place)
