extends Node
## Loads the save into a ComboBook and keeps it written. Autoloaded as Progress.
##
## A save that can't be read is never written over: the player decides what becomes of it.

## The attached book is ready for use, after any question about its save.
signal settled

const SAVE_DELAY := 2.0
## A tab closes with no notice, so a browser saves sooner.
const WEB_SAVE_DELAY := 0.25
## There, what changes with no signal, such as where the hero stands, is saved this often.
const WEB_SAVE_PERIOD := 10.0

var path := "user://progress.ron"
## When off, the save is neither read nor written.
var enabled := true

var _book: ComboBook
var _file := ""
var _may_write := false
var _unsaved := false
var _seconds_unsaved := 0.0
var _seconds_saved := 0.0
var _warned_of_failure := false
# Carries progress from scene to scene once the player has chosen not to save. By file.
var _kept_in_memory: Dictionary[String, String] = {}
var _question: Question


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(delta: float) -> void:
	if _unsaved:
		_seconds_unsaved += delta
		if _seconds_unsaved >= (WEB_SAVE_DELAY if Platform.is_web else SAVE_DELAY):
			save()
	elif _drifts() and not get_tree().paused:
		_seconds_saved += delta
		_unsaved = _seconds_saved >= WEB_SAVE_PERIOD


func _notification(what: int) -> void:
	if Platform.is_web and Platform.is_focus_lost(what) and (_unsaved or _drifts()):
		save()


## A scene with a purse and homes of its own names a file, which is kept beside the main save.
func attach(book: ComboBook, own_file := "") -> void:
	detach()
	if not enabled:
		return
	_book = book
	_file = path.get_base_dir().path_join(own_file) if own_file else path
	var status: Error = (
		book.load_save_text(_kept_in_memory[_file])
		if _kept_in_memory.has(_file)
		else book.load_progress(_file)
	)
	book.progress_changed.connect(_on_progress_changed)
	book.tree_exiting.connect(detach)
	if status == OK or status == ERR_FILE_NOT_FOUND:
		_settle()
	else:
		_ask_about_save(status)


## Saves what is pending and lets go of the book.
func detach() -> void:
	if is_instance_valid(_book):
		if _unsaved:
			save()
		_book.progress_changed.disconnect(_on_progress_changed)
		_book.tree_exiting.disconnect(detach)
	if is_instance_valid(_question):
		_question.dismiss()
	_book = null
	_may_write = false
	_unsaved = false


## Saves at once. There is no need to call this during play.
func save() -> void:
	_unsaved = false
	_seconds_unsaved = 0.0
	_seconds_saved = 0.0
	if not enabled or not is_instance_valid(_book):
		return
	if _kept_in_memory.has(_file):
		_kept_in_memory[_file] = _book.get_save_text()
	elif _may_write and _book.save_progress(_file) != OK and not _warned_of_failure:
		_warned_of_failure = true
		_tell_of_failure.call_deferred(_cause())


## Writes a new game over the attached book's save, and lets go of the book. Open the scene again.
func start_anew() -> void:
	if not is_instance_valid(_book):
		return
	var may_write := _may_write
	detach()
	# A book of its own, because the attached one would add what is in the scene now.
	var blank := ComboBook.new()
	if _kept_in_memory.has(_file):
		_kept_in_memory[_file] = blank.get_save_text()
	elif may_write and blank.save_progress(_file) != OK:
		_tell_of_failure.call_deferred("\n".join(blank.get_errors()))
	blank.free()


## Whether the player has chosen to play without the main save.
func is_declined() -> bool:
	return _kept_in_memory.has(path)


## Undoes "Play without saving", so that the next `attach` reads the file again.
func forget_choice() -> void:
	detach()
	_kept_in_memory.clear()
	_warned_of_failure = false


# Only a scene with a file of its own has places and clocks in its save.
func _drifts() -> bool:
	return Platform.is_web and _may_write and _file != path


func _on_progress_changed() -> void:
	_unsaved = true


func _settle() -> void:
	_may_write = not _kept_in_memory.has(_file)
	settled.emit()


func _cause() -> String:
	return "\n".join(_book.get_errors())


func _ask_about_save(status: Error) -> void:
	var cause := _cause()
	var heading := tr("Your save can't be read")
	var answers: Dictionary[StringName, String] = {}
	if status == ERR_FILE_UNRECOGNIZED:
		heading = tr("Your save is from a newer version")
		answers[&"unsaved"] = tr("Play without saving")
	if _book.has_backup(_file):
		answers[&"backup"] = tr("Load the backup")
	answers[&"aside"] = tr("Set the save aside and start anew")
	answers[&"unsaved"] = tr("Play without saving")
	var promise := tr("Whatever you choose, the file is kept as it is.")
	_question = Question.ask(self, heading, promise, cause, answers)
	_question.answered.connect(_on_answered.bind(status))


func _on_answered(answer: StringName, status: Error) -> void:
	var outcome := OK
	match answer:
		&"backup":
			outcome = _book.restore_backup(_file)
		&"aside":
			outcome = _book.set_save_aside(_file)
		&"unsaved":
			_kept_in_memory[_file] = _book.get_save_text()
	if outcome != OK:
		_ask_about_save(status)
		return
	_settle()
	save()


func _tell_of_failure(cause: String) -> void:
	var advice := tr("The game will try again as you play.")
	Question.ask(self, tr("Your progress could not be saved"), advice, cause, {&"ok": tr("Go on")})
