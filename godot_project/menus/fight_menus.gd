class_name FightMenus
extends CanvasLayer
## The menus of a fight: pause, the combo book and the result. Each pauses the scene tree.

const TITLE := "res://menus/title.tscn"

@export var fighter: BattleFighter:
	set(value):
		fighter = value
		if is_node_ready():
			_adopt_fighter()

var _is_open := false

@onready var _pause: MenuScreen = %PauseScreen
@onready var _result: MenuScreen = %ResultScreen
@onready var _book: ComboBookScreen = %ComboBookScreen


func _ready() -> void:
	_pause.closed.connect(_set_open.bind(false))
	%Book.pressed.connect(_pause.visit.bind(_book))
	%ResultBook.pressed.connect(_result.visit.bind(_book))
	%Options.pressed.connect(_pause.visit.bind(%OptionsScreen))
	%Controls.pressed.connect(_pause.visit.bind(%ControlsScreen))
	for button: Button in [%Restart, %Retry]:
		button.pressed.connect(_leave.bind(get_tree().reload_current_scene))
	for button: Button in [%PauseTitle, %ResultTitle]:
		button.pressed.connect(_leave.bind(get_tree().change_scene_to_file.bind(TITLE)))
	Input.joy_connection_changed.connect(_on_gamepad_changed)
	%Grace.timeout.connect(_on_grace_over)
	_adopt_fighter.call_deferred()


func _exit_tree() -> void:
	if _is_open:
		get_tree().paused = false


func _unhandled_input(event: InputEvent) -> void:
	if not InputPrompts.presses(event, &"pause"):
		return
	if _pause.visible:
		_pause.close()
	else:
		open_pause()
	get_viewport().set_input_as_handled()


## Does nothing while something else holds the game paused.
func open_pause() -> void:
	if not get_tree().paused:
		_set_open(true)
		_pause.open()


func open_book() -> void:
	_book.open()


## Ends the fight with a verdict and some lines about it, already translated.
func show_result(won: bool, lines: PackedStringArray) -> void:
	for screen: Control in [_pause, _book, %OptionsScreen, %ControlsScreen]:
		screen.hide()
	%Verdict.text = tr("VICTORY") if won else tr("DEFEAT")
	var color: Color = %Verdict.get_theme_color(&"gold" if won else &"danger", &"Palette")
	%Verdict.add_theme_color_override(&"font_color", color)
	%Retry.text = tr("Fight again") if won else tr("Retry")
	%Lines.text = "\n".join(lines)
	Progress.save()
	_set_open(true)
	_result.open()
	# A player who is still pressing jump must not dismiss the result unseen.
	%Retry.release_focus()
	%Grace.start()


func _on_grace_over() -> void:
	if _result.visible:
		%Retry.grab_focus()


func _adopt_fighter() -> void:
	if is_instance_valid(fighter):
		Settings.apply_to(fighter)
		_book.fighter = fighter


func _set_open(open: bool) -> void:
	_is_open = open
	get_tree().paused = open


func _on_gamepad_changed(_device: int, connected: bool) -> void:
	if not connected and InputPrompts.gamepad_in_use:
		open_pause()


func _leave(way: Callable) -> void:
	_set_open(false)
	way.call_deferred()
