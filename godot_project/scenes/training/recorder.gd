class_name TrainingRecorder
extends Node
## Records the yard to a file, and plays that file back.

## Where the recording is kept. `riposte replay` reads it too.
@export var path := "user://training.replay"
@export var arena: BattleArena
@export var fighter: BattleFighter
@export var book: ComboBook

## What last came of saving or playing, in words for the player.
var news := ""


func _ready() -> void:
	fighter.weapon_changed.connect(_follow_style.unbind(1))
	arena.restored.connect(_follow_style)
	arena.replay_ended.connect(_on_replay_ended)


func has_recording() -> bool:
	return FileAccess.file_exists(path)


func start() -> void:
	news = ""
	arena.stop_replay()
	arena.start_recording()


## Writes beside the file first, so that a failure leaves the last recording whole.
func save() -> void:
	var unfinished := path + ".new"
	var file := FileAccess.open(unfinished, FileAccess.WRITE)
	var is_written := file != null and file.store_buffer(arena.stop_recording())
	file = null
	if is_written and DirAccess.rename_absolute(unfinished, path) == OK:
		news = tr("Saved as {path}").format({"path": ProjectSettings.globalize_path(path)})
	else:
		news = tr("The recording could not be saved.")


func play() -> bool:
	arena.stop_replay()
	var result := arena.play_replay(FileAccess.get_file_as_bytes(path))
	match result:
		OK:
			news = ""
		ERR_INVALID_DATA:
			news = tr("This recording was made with other data.")
		_:
			news = tr("This recording is damaged, or is from another version.")
	return result == OK


# A replay leaves the book alone, and the HUD reads the style from it.
func _follow_style() -> void:
	for style: StringName in book.get_styles():
		if arena.is_replaying() and fighter.weapon in book.get_weapons(style):
			book.style = style


func _on_replay_ended(completed: bool) -> void:
	news = tr("The replay matched its recording.") if completed else ""
