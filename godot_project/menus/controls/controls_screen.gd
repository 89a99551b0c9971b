extends MenuScreen
## Lists the bindings of both devices, and takes the next control pressed for the one picked.

const ROW := preload("res://menus/controls/binding_row.tscn")
const TILT_TO_BIND := 0.7

## The group of Bindings that it lists first.
@export var group := "Fights"

var _rows: Array[BindingRow] = []
var _listening: BindingRow
var _for_gamepad := false
# The stick that was just bound is still tilted, and must not move the focus.
var _axis_to_ignore := JOY_AXIS_INVALID

@onready var _patience: Timer = %Patience


func _ready() -> void:
	super()
	%Group.choices = Bindings.GROUPS.keys()
	%Group.index = Bindings.GROUPS.keys().find(group)
	%Group.chosen.connect(_list_group.unbind(1))
	_list_group()
	_patience.timeout.connect(_give_up)
	%Reset.pressed.connect(_ask_to_reset)


func _process(_delta: float) -> void:
	if _listening != null:
		var text := tr("Press the new control for {action}, or wait {seconds} s to keep it.")
		var seconds := ceili(_patience.time_left)
		%Status.text = text.format({"action": _name_of(_listening.action), "seconds": seconds})


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadMotion and event.axis == _axis_to_ignore:
		if absf(event.axis_value) < InputPrompts.STICK_THRESHOLD:
			_axis_to_ignore = JOY_AXIS_INVALID
		accept_event()
	elif _listening != null and not event is InputEventMouseMotion:
		accept_event()
		Prompts.notice(event)
		if event is InputEventMouseButton and InputPrompts.is_emulated(event):
			# A tap is no control to bind.
			if event.is_pressed():
				_give_up()
		elif _is_press(event):
			_hear(event)


func open() -> void:
	first_focus = _rows[0].get_button(InputPrompts.gamepad_in_use)
	%Status.text = tr("Pick a control to change it. Two actions that want the same one swap.")
	super()


func _list_group() -> void:
	for row: BindingRow in _rows:
		row.free()
	_rows.clear()
	var actions: Array = Bindings.GROUPS.values()[%Group.index]
	for action: StringName in actions:
		var row: BindingRow = ROW.instantiate()
		row.action = action
		row.name = action.to_pascal_case()
		row.picked.connect(_listen.bind(row))
		(%LeftColumn if _rows.size() * 2 < actions.size() else %RightColumn).add_child(row)
		_rows.append(row)


func _is_press(event: InputEvent) -> bool:
	if event is InputEventJoypadMotion:
		var is_trigger: bool = event.axis >= JOY_AXIS_TRIGGER_LEFT
		return (event.axis_value if is_trigger else absf(event.axis_value)) > TILT_TO_BIND
	return event.is_pressed() and not event.is_echo() and not Bindings.encode(event).is_empty()


func _listen(gamepad: bool, row: BindingRow) -> void:
	_listening = row
	_for_gamepad = gamepad
	row.get_button(gamepad).text = "…"
	_patience.start()


func _hear(event: InputEvent) -> void:
	var action := _listening.action
	var escapes := event is InputEventKey and event.is_action(&"ui_cancel") and action != &"pause"
	if escapes or InputNames.is_gamepad(event) != _for_gamepad:
		_give_up()
		return
	if event is InputEventJoypadMotion:
		_axis_to_ignore = event.axis
	var displaced := Bindings.rebind(action, event)
	var report := _describe(action)
	if not displaced.is_empty():
		report = tr("{change} In exchange, {other}").format(
			{"change": report, "other": _describe(displaced)}
		)
	_finish(report, Settings.save_file())


func _give_up() -> void:
	_finish(tr("Nothing was changed."), OK)


func _finish(report: String, status: Error) -> void:
	_listening = null
	_patience.stop()
	%Status.text = report if status == OK else Settings.describe_failure(status)
	Prompts.refresh_all()


func _describe(action: StringName) -> String:
	var control := InputNames.name_of(InputNames.event_for(action, _for_gamepad))
	return tr("{action} is now {control}.").format({"action": _name_of(action), "control": control})


func _name_of(action: StringName) -> String:
	return tr(Bindings.ACTIONS[action])


func _ask_to_reset() -> void:
	var answers := {&"cancel": tr("Keep mine"), &"reset": tr("Reset")}
	var text := tr("Every control on both devices goes back to its default.")
	Question.ask(self, tr("Reset the controls?"), text, "", answers).answered.connect(_on_answered)


func _on_answered(answer: StringName) -> void:
	if answer == &"reset":
		Bindings.reset()
		_finish(tr("The controls are back to their defaults."), Settings.save_file())
