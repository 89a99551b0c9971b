extends Button
## A seed of five digits. Type them, or press it and turn each with the arrows or the d-pad.
## By touch, its left half goes to the next digit, and its right half turns that.

const DIGITS := 5
const NOT_TURNING := -1

var value := 0:
	set(number):
		value = posmod(number, LadderRun.SEEDS)
		_refresh()

var _place := NOT_TURNING:
	set(place):
		_place = place
		_refresh()
var _steps := MenuSteps.new()
var _is_tapped_on_left := false


func _ready() -> void:
	focus_exited.connect(func() -> void: _place = NOT_TURNING)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_is_tapped_on_left = event.position.x < size.x / 2.0
	var typed := char(event.unicode) if event is InputEventKey and event.unicode > 0 else ""
	if typed.is_valid_int() and event.is_pressed():
		value = value * 10 + typed.to_int()
	elif event.is_action_pressed(&"ui_text_backspace", true):
		value = floori(value / 10.0)
	elif _place == NOT_TURNING or event is InputEventMouse or event.is_action(&"ui_accept"):
		return
	elif event.is_action_pressed(&"ui_cancel"):
		_place = NOT_TURNING
	else:
		_turn(_steps.read(event))
	accept_event()


func _pressed() -> void:
	if _place != NOT_TURNING and InputPrompts.touch_in_use:
		_turn(Vector2i.RIGHT if _is_tapped_on_left else Vector2i.UP)
	else:
		_place = 0 if _place == NOT_TURNING else NOT_TURNING


func _turn(step: Vector2i) -> void:
	_place = wrapi(_place + step.x, 0, DIGITS)
	var digits := str(value).pad_zeros(DIGITS)
	digits[_place] = str(wrapi(digits[_place].to_int() - step.y, 0, 10))
	value = digits.to_int()


func _refresh() -> void:
	var digits := str(value).pad_zeros(DIGITS)
	if _place != NOT_TURNING:
		digits = digits.insert(_place + 1, "]").insert(_place, "[")
	text = tr("Seed: {seed}").format({"seed": digits})
	if _place != NOT_TURNING and InputPrompts.touch_in_use:
		text = ">    %s    +" % text
