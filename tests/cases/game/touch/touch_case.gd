class_name TouchCase
extends HudCase
## For cases that play by fingers alone. Godot makes its mouse of the first, as it does on a phone.

const PHONE := Vector2i(844, 390)

var touch: TouchControls

var _fingers := {}


func after_each():
	for finger in _fingers.keys():
		await lift(finger)
	HudFrame.density = 1.0
	super()


func middle(control: Control) -> Vector2:
	return control.get_global_transform_with_canvas() * (control.size / 2.0)


func button(path: String) -> Vector2:
	expect(touch.get_node(path).is_visible_in_tree(), path + " shows")
	return middle(touch.get_node(path))


## With a push of 1, the stick is at its full throw.
func stick(push := Vector2.ZERO) -> Vector2:
	var it: TouchStick = touch.get_node("Stick")
	return it.get_global_transform() * (it.get_rest() + push * it.radius * TouchStick.THROW)


func put(finger: int, at: Vector2) -> void:
	_send_touch(finger, at, true)
	await settle()


func slide(finger: int, to: Vector2) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = get_viewport().get_final_transform() * to
	event.relative = to - _fingers[finger]
	_fingers[finger] = to
	Input.parse_input_event(event)
	await settle()


func lift(finger: int) -> void:
	_send_touch(finger, _fingers[finger], false)
	_fingers.erase(finger)
	await settle()


func tap(at: Vector2, finger := 0) -> void:
	await put(finger, at)
	await lift(finger)


func tap_words(text: String) -> void:
	for it in get_tree().root.find_children("*", "Button", true, false):
		if it.is_visible_in_tree() and it.text.begins_with(text):
			await tap(middle(it))
			return
	fail("no button begins with " + text)


## A touch on nothing.
func wake() -> void:
	await tap(get_viewport().get_visible_rect().size * Vector2(0.55, 0.4))
	await settle()


func _send_touch(finger: int, at: Vector2, pressed: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = get_viewport().get_final_transform() * at
	event.pressed = pressed
	_fingers[finger] = at
	Input.parse_input_event(event)
