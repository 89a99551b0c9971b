class_name FightMenus
extends PauseMenus
## The menus of a fight: pause, the combo book and the result. Each pauses the scene tree.

## The player wants the fight from its very beginning. The scene is about to open again.
signal starting_over

## How long the guests of an unattended host see a result.
const RESULT_SECONDS := 8.0

@export var fighter: BattleFighter:
	set(value):
		fighter = value
		if is_node_ready():
			_adopt_fighter()
## Off for a scene that is played without combos.
@export var has_book := true

var _retry: Callable
var _checkpoint := 0

@onready var _result: MenuScreen = %ResultScreen
@onready var _book: ComboBookScreen = %ComboBookScreen


func _ready() -> void:
	super()
	%Book.visible = has_book
	%GoesOn.visible = Online.is_guest()
	# Only the host opens the scene again.
	%Restart.visible = not Online.is_guest()
	%Retry.visible = not Online.is_guest()
	%ResultBook.visible = has_book
	%ResultBook.pressed.connect(_result.visit.bind(_book))
	%Restart.pressed.connect(_start_over)
	%ResultRestart.pressed.connect(_start_over)
	%Retry.pressed.connect(_on_retry)
	%ResultTitle.pressed.connect(_leave_for_title)
	MenuScreen.loop_focus(_pause.looped_list)
	%Grace.timeout.connect(_on_grace_over)
	Seats.used.connect(_on_seat_used)
	_adopt_fighter.call_deferred()


func open_book() -> void:
	_book.open()


## Before a defeat's result: its retry begins at this wave, so starting over is offered too.
func offer_checkpoint(wave_number: int) -> void:
	_checkpoint = wave_number
	%ResultRestart.show()


## Before a victory's result: it tells the next stage's story, and leads there. `note` is a last
## line about this fight, already translated.
func offer_next(stage: JourneyStage, note: String) -> void:
	%Note.text = note
	%Note.visible = not note.is_empty()
	%Story.text = tr(stage.story)
	%Story.show()
	%Next.text = tr("Next: {fight}").format({"fight": Journey.describe(stage)})
	%Next.show()
	%Next.pressed.connect(_leave.bind(get_tree().change_scene_to_file.bind(stage.scene)))


## Ends the fight with a verdict and some lines about it, already translated. A retry opens the
## scene again, unless there is a way to `go_on` in it.
func show_result(won: bool, lines: PackedStringArray, go_on := Callable()) -> void:
	_retry = go_on if go_on.is_valid() else get_tree().reload_current_scene
	for screen: Control in [_pause, _book, %OptionsScreen, %ControlsScreen]:
		screen.hide()
	%Verdict.text = tr("VICTORY") if won else tr("DEFEAT")
	var color: Color = %Verdict.get_theme_color(&"gold" if won else &"danger", &"Palette")
	%Verdict.add_theme_color_override(&"font_color", color)
	%Retry.text = tr("Fight again") if won else tr("Retry")
	if _checkpoint > 0:
		%Retry.text = tr("Retry from wave {number}").format({"number": _checkpoint})
	%Lines.text = "\n".join(lines)
	if Online.is_guest():
		%Lines.text += "\n\n" + tr("The host chooses whether to fight again.")
	Progress.save()
	_set_open(true)
	MenuScreen.loop_focus(_result.looped_list)
	var entries := _result.looped_list.get_children()
	_result.first_focus = entries.filter(func(entry: Control) -> bool: return entry.visible)[0]
	_result.open()
	# A player who is still pressing jump must not dismiss the result unseen.
	_result.first_focus.release_focus()
	%Grace.start()
	if Online.is_unattended:
		get_tree().create_timer(RESULT_SECONDS, true, false, true).timeout.connect(_on_retry)


func _start_over() -> void:
	starting_over.emit()
	_leave(get_tree().reload_current_scene)


func _on_retry() -> void:
	_result.hide()
	_leave(_retry)


func _on_grace_over() -> void:
	if _result.visible:
		_result.first_focus.grab_focus()


# The book is that of whoever opens it.
func _on_seat_used(seat: Seat) -> void:
	if has_book and seat.fighter != null and not _book.visible:
		_book.fighter = seat.fighter


func _adopt_fighter() -> void:
	if is_instance_valid(fighter):
		Settings.apply_to(fighter)
		_book.fighter = fighter
