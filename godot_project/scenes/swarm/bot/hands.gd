class_name BotHands
extends RefCounted
## The swarm bot's only way into the game: the events of a mouse and a keyboard.

## The share of the view, about its middle, that no panel covers.
const CLEAR := Rect2(0.27, 0.2, 0.52, 0.48)

var _view: Viewport


func _init(view: Viewport) -> void:
	_view = view


func tap(action: StringName) -> void:
	var event: InputEvent = InputNames.event_for(action, false).duplicate()
	event.device = 0
	for pressed: bool in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		_send(event)


## `at` is in the view's coordinates.
func click(at: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = _view.get_final_transform() * at
	motion.global_position = motion.position
	_send(motion)
	for pressed: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.position = motion.position
		button.global_position = motion.position
		button.pressed = pressed
		_send(button)


func click_on(control: Control) -> void:
	click(control.get_global_rect().get_center())


## Clicks on a point of the world. False, with no click, when a panel may cover it.
func click_at(point: Vector3) -> bool:
	var camera := _view.get_camera_3d()
	if camera.is_position_behind(point):
		return false
	var at := camera.unproject_position(point)
	if not CLEAR.has_point(at / _view.get_visible_rect().size):
		return false
	click(at)
	return true


## Clicks on the ground as far along the way as can be seen.
func click_toward(from: Vector3, to: Vector3) -> void:
	var step := (to - from).limit_length(9.0)
	while step.length() > 0.5 and not click_at(from + step):
		step *= 0.85


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
