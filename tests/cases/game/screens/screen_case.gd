class_name ScreenCase
extends Case
## For cases that use the game's screens as a player does: by input events and by reading the text.

const SCREEN := Vector2i(1280, 720)

var arena: BattleArena
var fighter: BattleFighter
var book: ComboBook


func before_each():
	get_tree().root.size = SCREEN
	var folder := "user://screens_%d" % get_instance_id()
	DirAccess.make_dir_recursive_absolute(folder)
	Settings.path = folder.path_join("settings.json")
	Settings.load_file()
	Progress.path = folder.path_join("progress.ron")
	Progress.forget_choice()
	InputPrompts.gamepad_in_use = false
	InputPrompts.touch_in_use = false
	InputNames.pad_in_use = InputNames.Pad.XBOX
	await settle()


func after_each():
	Progress.detach()


## Adds an arena with a player in it, and sets `arena`, `fighter` and `book`.
func add_player(body: Node = null) -> void:
	arena = add(BattleArena.new())
	body = body if body else Node3D.new()
	book = ComboBook.new()
	fighter = BattleFighter.new()
	for part in [book, ComboTracker.new(), fighter]:
		body.add_child(part)
	arena.add_child(body)


func add_screen(path: String) -> Node:
	var screen: Node = load(path).instantiate()
	screen.fighter = fighter
	add(screen)
	await settle()
	return screen


func enter(path: String) -> Node:
	get_tree().change_scene_to_file(path)
	await get_tree().scene_changed
	await settle()
	return get_tree().current_scene


func settle() -> void:
	for frame in 3:
		await get_tree().process_frame


func pad(button: JoyButton, times := 1) -> void:
	for time in times:
		await _tap(Bindings.decode("button:%d" % button))


func key(code: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	await _tap(event)


func tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)
	await settle()


func flick(axis: JoyAxis, value: float) -> void:
	for share in [0.8, 0.9, 1.0, 0.0]:
		await tilt(axis, value * share)


func focused() -> Control:
	return get_viewport().gui_get_focus_owner()


## Walks down the menu to the entry that begins with this text.
func go_to(text: String) -> bool:
	for step in 30:
		if focused() is Button and focused().text.begins_with(text):
			return true
		await pad(JOY_BUTTON_DPAD_DOWN)
	fail('the d-pad never reached "%s"' % text)
	return false


func choose(text: String) -> void:
	if await go_to(text):
		await pad(JOY_BUTTON_A)


## Every text that can be seen under the node, one to a line.
func words(under: Node = get_tree().root) -> String:
	var lines := PackedStringArray()
	for control in under.find_children("*", "Control", true, false):
		if (control is Label or control is Button) and control.is_visible_in_tree():
			lines.append(control.text)
	return "\n".join(lines)


func write_over(path: String, text: String) -> void:
	write_file(path.trim_prefix("user://"), text)


func _tap(event: InputEvent) -> void:
	for pressed in [true, false]:
		var sent := event.duplicate()
		sent.device = 0
		sent.pressed = pressed
		Input.parse_input_event(sent)
		await settle()
