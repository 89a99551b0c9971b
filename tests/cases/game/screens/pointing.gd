extends ScreenCase
## Aiming by mouse in 3D, and the debug overlay's key.


func start() -> void:
	var training := await enter("res://scenes/training/training.tscn")
	fighter = training.fighter
	await frames(3)


## Moves the pointer to the left or the right of the hero.
func point(side: float) -> void:
	var motion := InputEventMouseMotion.new()
	var beside: Vector3 = fighter.get_body().global_position + Vector3(side * 3.0, 1.0, 0.0)
	motion.position = get_viewport().get_camera_3d().unproject_position(beside)
	motion.relative = Vector2(side * 60.0, 0.0)
	Input.parse_input_event(motion)
	await frames(3)


func test_the_mouse_aims_until_a_pad_is_used():
	await start()
	expect_eq(fighter.aim_direction, Vector2.ZERO)
	await point(-1.0)
	expect_ne(fighter.aim_direction, Vector2.ZERO)
	await pad(JOY_BUTTON_X)
	expect_eq(fighter.aim_direction, Vector2.ZERO)


func test_it_does_not_aim_for_one_who_strikes_by_key_or_has_turned_it_off():
	await start()
	await point(1.0)
	Settings.change(&"mouse_aim", false)
	await point(1.0)
	expect_eq(fighter.aim_direction, Vector2.ZERO)
	Settings.change(&"mouse_aim", true)
	Bindings.rebind(&"attack_light", Bindings.decode("key:%d" % KEY_J))
	await point(1.0)
	expect_eq(fighter.aim_direction, Vector2.ZERO)


func test_f3_shows_the_step_time():
	await start()
	await seconds(0.6)
	expect("ms a step" not in words())
	await key(KEY_F3)
	await until(func(): return "4 fighters" in words() and "ms a step" in words(), 1.0)
	await key(KEY_F3)
	expect("ms a step" not in words())
