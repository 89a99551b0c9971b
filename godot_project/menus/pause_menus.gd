class_name PauseMenus
extends CanvasLayer
## What every scene's menus share: a pause screen that stops the scene tree, with its ways to the
## options, the controls, the combo book and the title.

const TITLE := "res://menus/title.tscn"

## Off when nobody is at the window: for the bots, the shots and the tests.
static var minds_focus := DisplayServer.get_name() != "headless"

var _is_open := false

@onready var _pause: MenuScreen = %PauseScreen


func _ready() -> void:
	_pause.closed.connect(_set_open.bind(false))
	%Book.pressed.connect(_pause.visit.bind(%ComboBookScreen))
	%Options.pressed.connect(_pause.visit.bind(%OptionsScreen))
	%Controls.pressed.connect(_pause.visit.bind(%ControlsScreen))
	%PauseTitle.pressed.connect(_leave_for_title)
	Input.joy_connection_changed.connect(_on_gamepad_changed)
	# The browser keeps the Escape that ends full screen.
	Settings.fullscreen_lost.connect(open_pause)


# Never online, where a host's pause would stop the others, who may be in the next window.
func _notification(what: int) -> void:
	if Platform.is_focus_lost(what) and minds_focus and not Online.is_on():
		open_pause()


func _exit_tree() -> void:
	if _is_open:
		get_tree().paused = false


func _unhandled_input(event: InputEvent) -> void:
	if not InputPrompts.presses(event, &"pause"):
		return
	if _pause.visible:
		_pause.close()
	elif get_tree().paused:
		return
	else:
		open_pause()
	get_viewport().set_input_as_handled()


## Does nothing while something else holds the game paused.
func open_pause() -> void:
	if not get_tree().paused:
		_set_open(true)
		_pause.open()


## Asks, and then opens the scene again on a new save. `loss` is already translated.
func ask_to_start_anew(loss: String) -> void:
	var answers := {&"cancel": tr("Keep playing"), &"anew": tr("Start anew")}
	if await Question.ask(self, tr("Start anew?"), loss, "", answers).answered == &"anew":
		Progress.start_anew()
		_leave(get_tree().reload_current_scene)


func _set_open(open: bool) -> void:
	_is_open = open
	get_tree().paused = open


func _on_gamepad_changed(device: int, connected: bool) -> void:
	if not connected and (InputPrompts.gamepad_in_use or Seats.find(device) != null):
		open_pause()


func _leave_for_title() -> void:
	_leave(get_tree().change_scene_to_file.bind(TITLE))


func _leave(way: Callable) -> void:
	_set_open(false)
	way.call_deferred()
