extends "input_case.gd"
## The data's inputs, made on real devices: keys, motions, charges and situations.

const SITUATIONS := """(format: 2, weapons: [(id: "sword", inputs: [
		(input: "L", when: Running, move: "run"), (input: "L", when: AfterDodge, move: "roll"),
		(input: "L", when: AfterParry, move: "answer"), (input: "[4]6H", move: "charge"),
		(input: "]L[", move: "loose")])],
	moves: [(id: "run"), (id: "roll"), (id: "answer"), (id: "charge"),
		(id: "loose", windows: [(is: Armored)])])"""


func test_the_datas_own_key_two_keys_together_and_a_motion_on_any_device():
	await in_views([View.SIDE, View.TOP, View.SOLID], _makes_inputs)


func _makes_inputs():
	await _start(KICKS)
	var pad_motion := func():
		for step in [[JOY_BUTTON_DPAD_DOWN, true], [JOY_BUTTON_DPAD_LEFT, true]]:
			_pad(step[0], step[1])
			await frames(3)
		_pad(JOY_BUTTON_DPAD_DOWN, false)
		_pad(JOY_BUTTON_X, true)
		_pad(JOY_BUTTON_X, false)
		_pad(JOY_BUTTON_DPAD_LEFT, false)
	var stick_motion := func():
		for degrees in range(90, -1, -15):
			_axis(JOY_AXIS_LEFT_X, cos(deg_to_rad(degrees)))
			_axis(JOY_AXIS_LEFT_Y, sin(deg_to_rad(degrees)))
			await frames()
		_tap(KEY_J)
		_axis(JOY_AXIS_LEFT_X, 0.0)
	var within_a_frame := func():
		_key(KEY_S)
		_key(KEY_D)
		_key(KEY_S, false)
		_tap(KEY_J)
		_key(KEY_D, false)
	var both := func():
		_key(KEY_K)
		await frames(2)
		_tap(KEY_J)
		_key(KEY_K, false)
	var facings := []
	for make in [_tap.bind(KEY_F), pad_motion, stick_motion, within_a_frame, both]:
		await make.call()
		await seconds(2.0)
		facings.append(roundi(fighter.facing.x))
		fighter.stamina = fighter.max_stamina
	expect_eq(moves, [["kick"], ["ground_wave"], ["ground_wave"], ["ground_wave"], ["whirlwind"]])
	expect_eq(facings, [1, -1, 1, 1, 1])


func test_situations_charges_releases_and_armour_work_from_the_keyboard():
	view = View.SIDE
	start_over()
	await _start(SITUATIONS)
	var foe := walker(Vector3(30, 0, 0), 1)
	_key(KEY_D)
	await seconds(0.5)
	_tap(KEY_J)
	_key(KEY_D, false)
	await seconds(1.5)
	_tap(KEY_SHIFT)
	await seconds(0.4)
	_tap(KEY_J)
	await seconds(1.5)
	_tap(KEY_Q)
	fighter.take_hit(10.0, foe)
	_tap(KEY_J)
	await seconds(1.5)
	_key(KEY_A)
	await seconds(0.9)
	_key(KEY_A, false)
	_key(KEY_D)
	_tap(KEY_K)
	_key(KEY_D, false)
	await seconds(1.5)
	_key(KEY_J)
	await seconds(1.0)
	_key(KEY_J, false)
	fighter.take_hit(500.0, foe)
	expect_eq(moves, [["run"], ["roll"], ["answer"], ["charge"], ["light_one"], ["loose"]])
	expect_eq([fighter.get_state(), lost(fighter)], [&"attack", 500.0])
