extends LevelCase
## Bodies that a game's own script moves, through adjust_velocity.

const Platformer := preload("platformer.gd")
const BOTH := [View.SOLID, View.SIDE]
const ALL := [View.SOLID, View.SIDE, View.TOP]


func _controlled(at: Vector3, team := 0, parts := []) -> BattleFighter:
	var fighter := walker(at, team, parts, Platformer)
	fighter.get_body().level = self
	return fighter


func _highest(fighter: BattleFighter, duration: float) -> float:
	var top := -INF
	for frame in roundi(duration * 60.0):
		await frames()
		top = maxf(top, feet(fighter).y)
	return top


func test_a_free_fighter_has_its_own_velocity_and_its_own_jump():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := _controlled(Vector3.ZERO)
			var body := hero.get_body()
			await frames(5)
			var landings := record(hero.landed)
			expect(hero.tap(J))
			expect_lt(await _highest(hero, 0.5), 0.01, "the key alone lifts nothing")
			body.stick = Vector3.LEFT
			await seconds(1.0)
			expect_near(feet(hero).x, -5.0, 0.1)
			expect_eq([hero.get_state(), hero.get_direction()], [&"run", &"left"])
			body.wants_jump = true
			await frames(20)
			expect_eq(hero.get_state(), &"air")
			expect_near(hero.get_height(), feet(hero).y, 0.1)
			expect_near(await _highest(hero, 1.0), 7.5 * 7.5 / 30.0, 0.1)
			expect_eq([landings.size(), hero.get_state()], [1, &"run"])
	)


func test_it_lunges_rolls_and_is_knocked_back_as_far_as_one_that_is_moved_for_it():
	await in_views(
		ALL,
		func():
			ground()
			for acceleration in [0.0, 30.0]:
				var pair := [_controlled(Vector3.ZERO), walker(Vector3(20, 0, 0))]
				pair[0].get_body().acceleration = acceleration
				await frames(5)
				for deed in [
					func(it): it.tap(H),
					func(it): it.tap(D),
					func(it): it.take_move(&"boar_charge", null)
				]:
					var before := pair.map(feet)
					pair.map(deed)
					await seconds(1.5)
					var moved: Vector3 = feet(pair[1]) - before[1]
					expect_gt(moved.length(), 0.3)
					expect_near(feet(pair[0]) - before[0], moved, 0.05)
				for fighter in pair:
					fighter.get_body().free()
	)


func test_it_is_launched_juggled_and_staggered_by_a_wall():
	await in_views(
		BOTH,
		func():
			ground()
			block(Vector3(-1.2, 2, 0), Vector3(0.5, 4, 10))
			var pair := [_controlled(Vector3.ZERO), walker(Vector3(20, 0, 0))]
			await frames(5)
			var landings := record(pair[0].landed)
			for fighter in pair:
				effects.apply(&"launch", null, fighter, 0.0)
			for frame in 130:
				await frames()
				expect_near(feet(pair[0]).y, feet(pair[1]).y, 0.16)
				if frame == 40:
					expect_gt(feet(pair[0]).y, 1.0)
					pair.map(func(it): it.take_move(&"light_one", null))
			expect_eq(landings.size(), 1)
			await seconds(2.5)
			var reactions := record(pair[0].reacted)
			pair[0].take_move(&"boar_charge", null)
			await seconds(0.5)
			expect_eq(reactions, [[&"knockdown"], [&"stagger"]])
	)


func test_it_makes_air_attacks_and_plunges_from_its_own_jump():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := _controlled(Vector3.ZERO)
			var foe := walker(Vector3(1.6, 0, 0), 1)
			foe.max_poise = 1000.0
			var moves := record(hero.move_started)
			var landings := record(hero.landed)
			await frames(5)
			landings.clear()
			hero.get_body().wants_jump = true
			await frames(12)
			hero.tap(L)
			await frames(25)
			expect_gt(feet(hero).y, 1.0)
			hero.tap(H)
			await until(func(): return not landings.is_empty(), 1.0)
			await frames(3)
			expect_near(feet(hero).y, 0.0, 0.02)
			await seconds(1.0)
			expect_eq([moves, landings.size()], [[[&"air_light"], [&"plunge"]], 1])
			expect_gt(lost(foe), 60.0)
	)


func test_hit_stop_holds_a_jump_and_gives_it_back():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := _controlled(Vector3.ZERO)
			hero.max_poise = 1000.0
			await frames(5)
			hero.get_body().wants_jump = true
			await frames(6)
			hero.take_move(&"warlord_cleave", null)
			await frames(1)
			var held := feet(hero)
			await frames(3)
			expect(hero.is_hit_stopped())
			expect_eq(feet(hero), held)
			expect_near(await _highest(hero, 1.0), 7.5 * 7.5 / 30.0, 0.15)
	)


func test_its_jump_waits_for_a_recovery_and_a_guard_slows_it():
	ground()
	for acceleration in [0.0, 30.0]:
		var hero := _controlled(Vector3.ZERO)
		var body := hero.get_body()
		body.acceleration = acceleration
		await frames(5)
		hero.tap(L)
		await frames(5)
		body.wants_jump = true
		expect_lt(await _highest(hero, 0.12), 0.01)
		expect_gt(await _highest(hero, 1.3), 1.5)
		body.stick = Vector3.RIGHT
		await seconds(0.5)
		hero.press(G)
		await seconds(0.5)
		expect_near(body.velocity.x, 5.0 * 0.3, 0.01)
		body.free()


func test_the_model_is_turned_unless_the_script_turns_something():
	ground()
	var model := MeshInstance3D.new()
	var hero := _controlled(Vector3.ZERO, 0, [model])
	var body: Node3D = hero.get_body()
	var foe := walker(Vector3(-10, 0, 0), 1)
	var before := body.basis
	body.stick = Vector3.BACK
	await seconds(0.5)
	expect_near(-model.global_basis.z, Vector3.BACK, 0.01)
	expect_eq(body.basis, before)
	# As a mouse does, while it strafes.
	for frame in 30:
		body.rotation.y = lerpf(-PI / 2.0, PI / 2.0, (frame + 1) / 30.0)
		await frames()
	await frames(2)
	expect_near(hero.facing, Vector2.LEFT, 0.01)
	expect_near(model.rotation.y, 0.0)
	put(foe, feet(hero) + Vector3(-1.5, 0, 0))
	hero.tap(L)
	await seconds(0.5)
	expect_gt(lost(foe), 0.0)


func test_a_figure_that_walks_with_its_z_first_is_found_out():
	ground()
	var hero := _controlled(Vector3.ZERO)
	var body: Node3D = hero.get_body()
	body.stick = Vector3.FORWARD
	for frame in 50:
		body.rotation.y = lerp_angle(body.rotation.y, PI, 0.17)
		await frames()
	expect_near(hero.facing, Vector2.UP, 0.01)


func test_a_script_that_slides_the_body_too_never_doubles_its_speed():
	expect_error("adjust_velocity")
	await in_views(
		ALL,
		func():
			ground()
			var hero := _controlled(Vector3.ZERO)
			hero.get_body().adjusts = false
			await frames(5)
			hero.get_body().stick = Vector3.RIGHT
			hero.move_direction = Vector2.RIGHT
			await seconds(1.0)
			expect_near(feet(hero).x, 5.0, 0.15)
	)


func test_a_script_that_adds_to_the_walk_is_told():
	expect_error("the two speeds add up")
	var hero := walker(Vector3.ZERO)
	hero.move_direction = Vector2.RIGHT
	for frame in 40:
		await frames()
		hero.get_body().position += hero.get_velocity() / 60.0


func test_a_bad_velocity_is_refused_and_given_back():
	var hero := walker(Vector3.ZERO)
	expect_error("the velocity must be a Vector3")
	expect_eq(hero.adjust_velocity(Vector2.ONE), Vector2.ONE)
	expect_error("the velocity must be finite")
	expect_eq(hero.adjust_velocity(Vector3.INF), Vector3.INF)


func test_a_fight_with_a_controller_is_restored_and_replayed():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := _controlled(Vector3.ZERO)
			var foe := enemy(&"bandit", Vector3(5, 0, 0))
			await frames(5)
			var bytes := arena.snapshot()
			arena.start_recording()
			hero.get_body().stick = Vector3.RIGHT
			hero.get_body().wants_jump = true
			await frames(20)
			hero.tap(H)
			await seconds(2.0)
			hero.get_body().stick = Vector3.ZERO
			expect_gt(lost(foe.get_fighter()), 0.0)
			arena.play_replay(arena.stop_recording())
			expect_gt(await _highest(hero, 1.0), 1.0)
			expect(await arena.replay_ended)
			arena.restore.call_deferred(bytes)
			await arena.restored
			expect_near(feet(hero), Vector3.ZERO, 0.01)
			await frames()
	)


func _figure() -> Node3D:
	var skeleton := Skeleton3D.new()
	for bone in [["hand.L", 1.0], ["hand.R", -1.0]]:
		skeleton.set_bone_rest(
			skeleton.add_bone(bone[0]), Transform3D(Basis(), Vector3.RIGHT * bone[1])
		)
	var model := Node3D.new()
	model.add_child(Node3D.new())
	model.get_child(0).add_child(skeleton)
	return model


func test_a_script_may_turn_a_node_within_the_model():
	ground()
	var model := _figure()
	var inner: Node3D = model.get_child(0)
	var hero := _controlled(Vector3.ZERO, 0, [model])
	await frames(5)
	hero.get_body().stick = Vector3.BACK
	for frame in 50:
		inner.rotation.y = lerp_angle(inner.rotation.y, PI / 2.0, 0.17)
		await frames()
	expect_near(inner.global_basis.z, Vector3.BACK, 0.01)
	expect_near(hero.facing, Vector2.DOWN, 0.01)


func test_a_hidden_figure_has_no_say_in_which_way_the_shown_one_faces():
	ground()
	var models := [_figure(), _figure()]
	models[0].rotation.y = PI
	models[0].visible = false
	var hero := _controlled(Vector3.ZERO, 0, models)
	hero.get_body().stick = Vector3.BACK
	await seconds(0.5)
	expect_near(models[1].global_basis.z, Vector3.BACK, 0.01)
