class_name JourneyFile
extends Node
## Reads and writes a JourneyRecord, with one backup, and tells the player of any trouble.
##
## A file that can't be read whole is never written over: it is set aside, or left alone.

var _path := ""
var _may_write := false
var _has_warned := false


## Whether this file was read, and what has happened since could not be written to it.
func is_behind(path: String) -> bool:
	return path == _path and (_has_warned or not _may_write)


func read(path: String) -> JourneyRecord:
	_path = path
	_may_write = true
	_has_warned = false
	if not FileAccess.file_exists(path):
		return JourneyRecord.new()
	var record := JourneyRecord.from_text(FileAccess.get_file_as_string(path))
	if record.is_from_newer_game:
		_may_write = false
		var text := tr("The file is kept as it is, so your journey will not be saved.")
		_tell(tr("Your journey is from a newer version"), text, "")
	elif record.problem:
		return _mend(record)
	return record


## To the file that was last read.
func write(record: JourneyRecord) -> void:
	if not _may_write:
		return
	var status := _swap_in(record.to_text())
	if status != OK and not _has_warned:
		var advice := tr("The game will try again as you play.")
		_tell.call_deferred(tr("Your journey could not be saved"), advice, error_string(status))
	_has_warned = status != OK


func _swap_in(text: String) -> Error:
	var exists := FileAccess.file_exists(_path)
	if exists and FileAccess.get_file_as_string(_path) == text:
		return OK
	var file := FileAccess.open(_path + ".new", FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_string(text)
	file.close()
	# A full disk may only show as the file is closed.
	if FileAccess.get_file_as_string(_path + ".new") != text:
		return ERR_FILE_CANT_WRITE
	if exists:
		DirAccess.copy_absolute(_path, _path + ".bak")
	return DirAccess.rename_absolute(_path + ".new", _path)


func _mend(damaged: JourneyRecord) -> JourneyRecord:
	var record := damaged
	var text := tr("The journey begins again.") if damaged.is_lost else tr("The rest is in use.")
	if damaged.is_lost and FileAccess.file_exists(_path + ".bak"):
		var backup := JourneyRecord.from_text(FileAccess.get_file_as_string(_path + ".bak"))
		if not backup.is_lost:
			record = backup
			text = tr("Its backup is in use, which may be a step behind.")
	var number := 1
	while FileAccess.file_exists("%s.damaged-%d" % [_path, number]):
		number += 1
	var aside := "%s.damaged-%d" % [_path, number]
	_may_write = DirAccess.rename_absolute(_path, aside) == OK
	var kept := tr("The file is kept as it is, so your journey will not be saved.")
	if _may_write:
		kept = tr("Your levels and combos are safe. The damaged file is kept as {path}")
	kept = kept.format({"path": ProjectSettings.globalize_path(aside)})
	_tell(tr("Your journey's file is damaged"), text + " " + kept, damaged.problem)
	write(record)
	return record


func _tell(heading: String, text: String, cause: String) -> void:
	Question.ask(self, heading, text, cause, {&"ok": tr("Go on")})
