extends LevelCase
## A player with a BattleInput, and the events that real devices send.

const KICKS := """(format: 2, keys: [(id: "K", action: "kick", move: "kick")],
	moves: [(id: "kick")], weapons: [(id: "sword", inputs: [
		(input: "236L", move: "ground_wave"), (input: "L+H", move: "whirlwind")])])"""

var fighter: BattleFighter
var input: BattleInput
var moves: Array
var _down := []


func after_each():
	arena.free()
	get_tree().paused = false
	for event in _down:
		event = event.duplicate()
		event.set("axis_value" if event is InputEventJoypadMotion else "pressed", 0)
		Input.parse_input_event(event)
	Input.flush_buffered_events()
	InputMap.load_from_project_settings()


func _start(data := ""):
	_bind(&"kick", KEY_F)
	ground()
	_add_player(Vector3.ZERO, data)
	await frames(5)


func _add_player(at: Vector3, data := "") -> BattleFighter:
	var book := ComboBook.new()
	book.catalog_path = write_file("keys.ron", data) if data else ""
	input = BattleInput.new()
	fighter = walker(at, 0, [input, book, ComboTracker.new()])
	moves = record(fighter.move_started)
	return fighter


func _bind(action: StringName, code: Key):
	if not InputMap.has_action(action):
		InputMap.add_action(action)
		var key := InputEventKey.new()
		key.physical_keycode = code
		InputMap.action_add_event(action, key)


func _send(event: InputEvent):
	_down.append(event)
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _key(code: Key, is_down := true):
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.keycode = code
	event.unicode = code
	event.pressed = is_down
	_send(event)


func _tap(code: Key):
	_key(code)
	_key(code, false)


func _click(at: Vector2, is_down: bool):
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = get_window().get_final_transform() * at
	event.pressed = is_down
	_send(event)


func _pad(button: JoyButton, is_down: bool, device := 0):
	var event := InputEventJoypadButton.new()
	event.button_index = button
	event.pressed = is_down
	event.device = device
	_send(event)


func _axis(axis: JoyAxis, value: float, device := 0):
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	event.device = device
	_send(event)
