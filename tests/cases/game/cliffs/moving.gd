extends CliffsCase
## The hero's controller, and the moves that take a direction.


func test_a_held_jump_goes_higher_than_a_tapped_one():
	await open(Vector2(8, 3))
	gamepad.hold(&"jump")
	expect_near(await peak(1.2), 6.4, 0.2)
	gamepad.release(&"jump")
	gamepad.hold(&"jump")
	await frames(4)
	gamepad.release(&"jump")
	expect_near(await peak(1.0), 4.5, 0.4)


func test_a_jump_works_just_past_a_ledge_and_not_later():
	for late in [3, 12]:
		await open(Vector2(69, 14))
		gamepad.tilt(Vector2.RIGHT)
		await until(func(): return not hero.is_on_floor())
		await frames(late)
		gamepad.hold(&"jump")
		expect_eq(await peak(0.5) > 16.0, late == 3, "%d frames late" % late)
		gamepad.let_go()


func test_planks_are_jumped_through_and_dropped_through_but_not_into_the_sea():
	await open(Vector2(48, 5))
	gamepad.hold(&"jump")
	await seconds(1.0)
	expect_near(tile_of().y, 8.0, 0.05)
	gamepad.tilt(Vector2.DOWN)
	gamepad.tap(&"jump")
	await seconds(1.0)
	expect_near(tile_of().y, 5.0, 0.05)
	await put(Vector2(95, 15))
	gamepad.tap(&"jump")
	await seconds(1.0)
	expect_near(tile_of().y, 15.0, 0.05, "the bridge")


func test_a_downward_slash_bounces_off_a_hazard_a_prop_and_a_foe():
	await open(Vector2(8, 3), ["Drifter"])
	var bounces := record(fighter.bounced)
	for path in ["Pieces/Thorns/Briar3", "Pieces/Bell1", "Foes/Drifter"]:
		bounces.clear()
		var under := tile_of(at(path))
		await put(under + Vector2(0, 4))
		await until(func(): return tile_of().y < under.y + 2.6)
		gamepad.tilt(Vector2.DOWN)
		gamepad.tap(&"attack_light")
		expect_gt(await peak(0.6), under.y + 3.5, path)
		expect_eq([bounces.size(), fighter.health], [1, fighter.max_health], path)


func test_thorns_hurt_whoever_only_lands_in_them():
	await open(Vector2(118, 16))
	await seconds(0.8)
	expect_eq(fighter.health, fighter.max_health - 20.0)


func test_only_the_gale_breaks_the_ward():
	await open(Vector2(177.5, 18))
	var moves := record(fighter.move_started)
	gamepad.tap(&"attack_light")
	await seconds(1.2)
	expect(not at("Pieces/Ward").on)
	await put(Vector2(173, 18))
	for tilt in CliffsBotArms.MOTION:
		gamepad.tilt(tilt)
		await frames(4)
	gamepad.tap(&"attack_light")
	await until(func(): return tile_of().x > 181.0, 4.0, "the way is open")
	expect_eq(moves, [[&"light_one"], [&"gale"]])


func test_every_move_of_the_hero_has_a_clip_of_its_own():
	await open(Vector2(8, 3))
	var moves: Array = hero.book.get_inputs(&"sword").map(func(input): return input.move)
	expect_eq(moves, [&"gale", &"up_slash", &"down_slash"])
	for combo in hero.book.get_combo_ids(&"sword"):
		moves.append(hero.book.get_combo(combo).finisher)
	var clips: AnimationPlayer = hero.get_node("Figure/AnimationPlayer")
	for move in moves + [&"light_one", &"light_two", &"air_light", &"charged"]:
		expect(clips.has_animation(fighter.get_move(move).clip), move)
