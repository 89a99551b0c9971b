extends "input_case.gd"
## BattleInput, through the events that real devices send.


class Swallower:
	extends Node

	func _input(_event):
		get_viewport().set_input_as_handled()


func test_a_project_with_no_actions_walks_and_fights_on_the_stock_bindings():
	await in_views([View.SOLID, View.TOP, View.SIDE], _walks_and_fights)


func _walks_and_fights():
	await _start()
	_key(KEY_D)
	await seconds(0.5)
	_key(KEY_D, false)
	expect_gt(feet(fighter).x, 1.5)
	_tap(KEY_J)
	expect_eq(moves, [[&"light_one"]], "a tap within one frame")
	await seconds(1.0)
	expect_eq([moves.size(), fighter.get_state()], [1, &"idle"])


func test_a_styles_action_takes_it_up_and_then_draws_its_next_weapon():
	await _start()
	var held := []
	for key in [KEY_3, KEY_3, KEY_1, KEY_1]:
		_tap(key)
		held.append(fighter.weapon)
	expect_eq(held, [&"axe", &"spear", &"sword", &"sword"])
	input.switches_styles = false
	await frames(2)
	_tap(KEY_3)
	expect_eq(fighter.style, &"sword")


func test_stock_bindings_leave_a_button_that_the_project_uses():
	_bind(&"journal", KEY_J)
	await _start()
	_tap(KEY_J)
	expect_eq(moves, [])
	_click(Vector2.ONE, true)
	expect_eq(moves.size(), 1)


func test_it_walks_as_a_turned_camera_sees_it():
	await _start()
	var camera: Camera3D = add(Camera3D.new())
	for pitch in [-20.0, -90.0]:
		camera.rotation_degrees = Vector3(pitch, 90, 0)
		_key(KEY_W)
		await frames(2)
		expect_near(fighter.move_direction, Vector2.LEFT, 0.01)
		_key(KEY_W, false)


func test_the_guard_drops_when_its_key_comes_up_in_a_pause_or_with_no_event():
	await _start()
	_key(KEY_Q)
	await seconds(1.0)
	expect_eq(fighter.get_state(), &"guard")
	get_tree().paused = true
	_key(KEY_Q, false)
	await frames(2)
	get_tree().paused = false
	await frames(3)
	expect_eq(fighter.get_state(), &"idle")
	_key(KEY_Q)
	await seconds(1.0)
	# This is all that a loss of focus does.
	Input.action_release(&"guard")
	await frames(3)
	expect_eq(fighter.get_state(), &"idle")


func test_a_restore_or_a_replay_brings_back_no_key_that_has_come_up():
	await _start()
	arena.start_recording()
	_key(KEY_Q)
	await seconds(0.5)
	var snapshot := arena.snapshot()
	arena.play_replay(arena.stop_recording())
	_key(KEY_Q, false)
	await until(func(): return not arena.is_replaying())
	await frames(5)
	expect_eq(fighter.get_state(), &"idle")
	arena.restore(snapshot)
	expect_eq(fighter.get_state(), &"guard")
	await frames(5)
	expect_eq(fighter.get_state(), &"idle")


func test_a_key_pressed_in_a_pause_or_before_the_scene_does_nothing():
	await _start()
	get_tree().paused = true
	_key(KEY_J)
	await frames(2)
	get_tree().paused = false
	await frames(5)
	expect_eq(moves, [])
	start_over()
	await _start()
	expect_eq(moves, [])
	_key(KEY_J, false)
	_tap(KEY_J)
	expect_eq(moves.size(), 1)


func test_one_pull_of_a_trigger_is_one_attack_and_repeats_are_none():
	await _start()
	var trigger := InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_RIGHT
	trigger.axis_value = 1.0
	trigger.device = -1
	InputMap.action_add_event(&"attack_light", trigger)
	var heard := names_heard(input, ["pressed", "released"])
	for value in [0.1, 0.31, 0.19, 0.32, 0.7, 1.0, 0.9, 0.25, 0.4, 0.1, 0.0]:
		_axis(JOY_AXIS_TRIGGER_RIGHT, value)
		await seconds(0.2)
	for repeat in 5:
		_key(KEY_J)
		await seconds(0.3)
	_key(KEY_J, false)
	_key(KEY_J, false)
	expect_eq(heard, ["pressed", "released", "pressed", "released"])
	expect_eq(moves.size(), 2)


func test_a_click_or_a_key_that_the_ui_takes_is_no_attack():
	await _start()
	var button: Button = add(Button.new())
	button.size = Vector2(20, 20)
	await frames()
	for at in [Vector2(10, 10), Vector2(50, 50)]:
		_click(at, true)
		await frames(5)
		_click(at, false)
		expect_eq(moves.size(), 0 if at.x < 20 else 1)
	await seconds(1.0)
	var field: LineEdit = add(LineEdit.new())
	field.edit()
	_key(KEY_J)
	_key(KEY_D)
	await frames(5)
	expect_eq([moves.size(), fighter.move_direction], [1, Vector2.ZERO])


func test_a_press_that_another_node_hides_is_no_attack():
	await _start()
	add(Swallower.new())
	_key(KEY_J)
	_pad(JOY_BUTTON_Y, true, 3)
	await frames(5)
	expect_eq(moves, [])


func test_a_script_presses_by_its_action():
	await _start()
	Input.action_press(&"guard")
	await frames(3)
	expect(input.is_held(&"guard"))
	Input.action_release(&"guard")
	await frames(3)
	expect(not input.is_held(&"guard"))


func test_each_of_three_players_hears_only_its_own_device():
	ground()
	var players := []
	for device in [BattleInput.DEVICE_KEYBOARD, 0, 1]:
		players.append(_add_player(Vector3(0, 0, device * 3)))
		input.device = device
	await frames(3)
	_pad(JOY_BUTTON_LEFT_SHOULDER, true, 1)
	_pad(JOY_BUTTON_LEFT_SHOULDER, true, 0)
	_pad(JOY_BUTTON_LEFT_SHOULDER, false, 0)
	_axis(JOY_AXIS_LEFT_X, 1.0, 0)
	await seconds(1.0)
	expect_eq(players.map(func(it): return it.get_state()), [&"idle", &"run", &"guard"])
	_tap(KEY_J)
	expect_eq(players.map(func(it): return it.get_state()), [&"attack", &"run", &"guard"])


func test_a_suffix_and_the_projects_own_names_pick_other_actions():
	await _start()
	_bind(&"punch_p2", KEY_P)
	input.actions = {"attack_light": "punch", &"jump": &""}
	input.action_suffix = "_p2"
	_tap(KEY_J)
	expect_eq(moves, [])
	_tap(KEY_P)
	expect_eq(moves.size(), 1)
	expect_eq([input.get_action(&"guard"), input.get_action(&"jump")], [&"guard_p2", &""])
	expect_eq(fighter.get_input(), input)


func test_a_mistyped_action_is_named_as_the_game_runs():
	await _start()
	expect_error("The input map has no shot.")
	expect_error('did you mean "attack_heavy"?')
	input.actions = {"attack_light": "shot", "atack_heavy": "kick"}
	await frames(2)
	expect_error("attack_light_p2")
	input.actions = {}
	input.action_suffix = "_p2"
	await frames(2)


func test_it_aims_at_the_pointer_or_by_the_projects_aiming_actions():
	view = View.TOP
	start_over()
	await _start()
	put(fighter, Vector3(1, 0, 1))
	_click(Vector2(32, 4), false)
	await frames(2)
	expect_eq(fighter.aim_direction, Vector2.ZERO)
	input.aim_mode = BattleInput.AIM_MOUSE
	await frames(2)
	var toward := arena.get_viewport().get_mouse_position() - Vector2(32, 32)
	expect_near(fighter.aim_direction, toward.normalized(), 0.01)
	_bind(&"aim_down", KEY_P)
	_tap(KEY_P)
	_key(KEY_P)
	await frames(2)
	expect_eq(fighter.aim_direction, Vector2.DOWN)
	input.aim_mode = BattleInput.AIM_NONE
	await frames(2)
	expect_eq(fighter.aim_direction, Vector2.ZERO)


func test_turning_it_off_or_freeing_it_lets_go_of_everything():
	for stop in [func(): input.enabled = false, func(): input.free()]:
		start_over()
		await _start()
		_key(KEY_Q)
		_key(KEY_D)
		await seconds(0.5)
		expect_eq(fighter.get_state(), &"guard")
		stop.call()
		await frames(3)
		expect_eq(fighter.get_state(), &"idle")
		_key(KEY_Q, false)
		_key(KEY_D, false)


func test_a_handler_may_free_the_player_or_turn_the_input_off():
	await _start()
	input.pressed.connect(func(_action): input.enabled = false)
	_key(KEY_Q)
	await seconds(1.0)
	expect_eq(fighter.get_state(), &"idle")
	start_over()
	await _start()
	input.pressed.connect(func(_action): fighter.get_parent().free())
	_tap(KEY_J)
	await frames(2)
	expect(not is_instance_valid(fighter) and not is_instance_valid(input))


func test_a_replay_shows_the_same_moves_and_takes_no_presses():
	await _start(KICKS)
	arena.start_recording()
	for step in [[KEY_S, true], [KEY_D, true], [KEY_S, false], [KEY_J, true], [KEY_J, false]]:
		_key(step[0], step[1])
		await frames(2)
	_key(KEY_D, false)
	await seconds(1.5)
	var replay = arena.stop_recording()
	arena.play_replay(replay)
	_tap(KEY_K)
	await seconds(1.0)
	expect_eq(moves, [["ground_wave"], ["ground_wave"]])


func test_a_script_makes_steps_and_is_told_of_bad_ones():
	await _start(KICKS)
	var book: ComboBook = fighter.tracker.book
	expect(fighter.press_input("236L"))
	expect_eq(fighter.tracker.get_keys(), "236L")
	await seconds(2.0)
	fighter.tap(book.get_key(&"K"))
	expect_eq(moves, [["ground_wave"], ["kick"]])
	var step: Dictionary = book.get_steps("L down+[4]6H*")[1]
	expect_eq([step.text, step.motion, step.charged], ["down+[4]6H", "46", true])
	expect_error("an input is one step")
	expect_error('key "Z"')
	expect(not fighter.press_input("L L") and not fighter.press_input("Z"))
	expect_eq(book.get_key(&"Z"), -1)
