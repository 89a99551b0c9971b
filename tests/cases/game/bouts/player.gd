extends BoutCase
## The player's controls, by real input events.


func before_each():
	await super()
	await open("village")
	bout.waves.stop()


func hold(code: Key, pressed: bool):
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)
	await settle()


func test_up_on_the_keys_walks_up_the_screen():
	var start := bout.player.position
	await hold(KEY_W, true)
	await seconds(0.5)
	await hold(KEY_W, false)
	expect_lt(bout.player.position.z, start.z - 2.0)
	expect_near(bout.player.position.x, start.x)
	expect_eq(fighter.get_state(), &"idle")


func test_each_button_is_its_key():
	var judged := record(fighter.key_judged)
	for button in [
		JOY_BUTTON_X, JOY_BUTTON_Y, JOY_BUTTON_B, JOY_BUTTON_A, JOY_BUTTON_LEFT_SHOULDER
	]:
		await pad(button)
		await seconds(1.2)
	expect_eq(judged.map(func(each): return each[0]), [0, 1, 2, 3, 4])


func test_a_style_key_changes_the_weapon_and_again_swaps_it():
	var model: CharacterModel = bout.player.get_node("Model")
	var held := []
	for code in [KEY_3, KEY_3, KEY_6, KEY_6, KEY_1]:
		await key(code)
		held.append(model.weapon)
	expect_eq(held, [&"axe", &"spear", &"bow", &"bow", &"sword"])


func test_a_trigger_casts_its_special_once():
	fighter.special_points = 3.0
	var started := record(fighter.move_started)
	var refused := record(fighter.press_refused)
	await flick(JOY_AXIS_TRIGGER_RIGHT, 1.0)
	expect_eq(started, [[&"ground_wave"]])
	expect_eq(refused, [])


func test_a_guard_let_go_during_a_pause_comes_down():
	await hold(KEY_Q, true)
	await seconds(1.0)
	expect_eq(fighter.get_state(), &"guard")
	bout.menus.open_pause()
	await hold(KEY_Q, false)
	await key(KEY_ESCAPE)
	await until(func(): return fighter.get_state() == &"idle", 1.0)


func test_with_its_input_off_nothing_moves_it():
	bout.player.input.enabled = false
	await hold(KEY_D, true)
	await pad(JOY_BUTTON_X)
	expect_eq(fighter.get_state(), &"idle")
	await hold(KEY_D, false)
