extends WildsCase
## The hero's controls, by real input events.


func before_each():
	await super()
	await open(["Camp"])
	await hear_out()


func facing_after(code: String, moves_mouse: bool) -> Vector2:
	await seconds(WildsHero.AIM_SECONDS + 0.1)
	fighter.facing = Vector2.DOWN
	if moves_mouse:
		Input.parse_input_event(InputEventMouseMotion.new())
	await _tap(Bindings.decode(code))
	expect_eq(fighter.get_state(), &"attack", code)
	return fighter.facing


func test_only_a_click_of_a_mouse_that_has_moved_strikes_toward_the_pointer():
	var click := "mouse:%d" % MOUSE_BUTTON_LEFT
	expect_eq(await facing_after(click, false), Vector2.DOWN)
	expect_eq(await facing_after("button:%d" % JOY_BUTTON_X, true), Vector2.DOWN)
	# With no window the pointer can't be moved, and lies far to one side.
	var side := signf(wilds.hero.get_local_mouse_position().x)
	expect_eq(await facing_after(click, true), Vector2(side, 0.0))


func test_there_is_no_jump():
	var jumps := record(fighter.jumped)
	await key(KEY_SPACE)
	await seconds(0.3)
	expect_eq(jumps, [])
