extends LevelCase
## CharacterBodies that their fighters move, under gravity.

const BOTH := [View.SOLID, View.SIDE]


func _ramp(degrees: float):
	var ramp := block(Vector3.ZERO, Vector3(16, 0.2, 10))
	ramp.rotation = (
		Vector3(0, 0, deg_to_rad(degrees)) if view == View.SOLID else -deg_to_rad(degrees)
	)


func test_it_walks_off_a_ledge_falls_and_lands():
	await in_views(
		BOTH,
		func():
			ground(-4, 2)
			ground(-40, 40, -5)
			var hero := walker(Vector3.ZERO)
			var landings := record(hero.landed)
			hero.move_direction = Vector2.RIGHT
			await frames(10)
			expect_near(metres(hero.get_body().velocity), Vector3(5.5, 0, 0), 0.01)
			expect_eq([hero.get_state(), hero.get_height()], [&"run", 0.0])
			await until(func(): return feet(hero).y < -2.0)
			expect_eq(hero.get_state(), &"air")
			expect_near(hero.get_height(), feet(hero).y + 5.0, 0.01)
			expect_near(metres(hero.get_body().velocity).y, -sqrt(2.0 * 20.0 * 2.0), 0.8)
			hero.move_direction = Vector2.ZERO
			await seconds(1.0)
			expect_near(feet(hero).y, -5.0, 0.01)
			expect_eq([landings.size(), hero.get_state()], [1, &"idle"])
			expect_eq(metres(hero.get_body().velocity), Vector3.ZERO)
	)


func test_it_jumps_onto_a_step_and_is_stopped_by_a_ceiling():
	await in_views(
		BOTH,
		func():
			ground()
			ground(2, 10, 0.8)
			block(Vector3(8, 3.5, 0), Vector3(4, 1, 4))
			var hero := walker(Vector3.ZERO)
			var landings := record(hero.landed)
			await frames(2)
			hero.move_direction = Vector2.RIGHT
			hero.tap(J)
			await until(func(): return feet(hero).x > 7.0)
			hero.move_direction = Vector2.ZERO
			expect_near(feet(hero).y, 0.8, 0.01)
			hero.tap(J)
			await until(func(): return landings.size() == 2, 0.4, "its head met the ceiling")
	)


func test_it_falls_when_its_floor_goes_and_dies_in_a_pit_with_no_bottom():
	await in_views(
		BOTH,
		func():
			var trapdoor := ground(-2, 2)
			var brain := enemy(&"bandit", Vector3.ZERO)
			await frames(5)
			trapdoor.free()
			await seconds(2.5)
			expect(feet(brain).y < -40.0 and brain.get_fighter().is_alive())
			await seconds(1.0)
			expect_eq(brain.get_state(), &"dead")
	)


func test_it_rides_a_lift_a_turntable_and_a_conveyor():
	await in_views(
		BOTH,
		func():
			for way in [Vector3(2, 0, 0), Vector3(0, 3, 0), Vector3(-1, -3, 0)]:
				var lift := block(Vector3(0, -0.5, 0), Vector3(6, 1, 6), "AnimatableBody")
				var hero := walker(Vector3.ZERO)
				var landings := record(hero.landed)
				await frames(5)
				for frame in 60:
					lift.position += point(way / 60.0)
					await frames()
				await frames(3)
				expect_near(feet(hero), way, 0.03)
				expect_eq(landings, [])
				hero.get_body().free()
				lift.free()
			ground().constant_linear_velocity = point(Vector3(3, 0, 0))
			var rider := walker(Vector3.ZERO)
			await seconds(1.0)
			expect_near(feet(rider).x, 3.0, 0.15)
			rider.tap(J)
			await seconds(1.0)
			expect_near(feet(rider).x, 6.0, 0.25, "a jump keeps the floor's speed")
	)
	view = View.SOLID
	start_over()
	var table := block(Vector3(0, -0.5, 0), Vector3(8, 1, 8), "AnimatableBody")
	var guest := walker(Vector3(2, 0, 0))
	await frames(5)
	for frame in 60:
		table.rotate_y(PI / 120.0)
		await frames()
	await frames(3)
	expect_near(feet(guest), Vector3(0, 0, -2), 0.05)


func test_a_slope_is_a_floor_up_to_the_bodys_own_angle():
	await in_views(
		BOTH,
		func():
			ground()
			_ramp(35.0)
			for limit in [45.0, 25.0]:
				var hero := walker(Vector3(-2, 0, 0))
				hero.get_body().floor_max_angle = deg_to_rad(limit)
				hero.move_direction = Vector2.RIGHT
				await seconds(1.5)
				expect_eq(feet(hero).y > 2.0, limit > 35.0, "at a limit of %s" % limit)
				var landings := record(hero.landed)
				hero.move_direction = Vector2.LEFT
				await seconds(1.5)
				expect_near(feet(hero).y, 0.0, 0.01)
				expect_eq(landings, [], "it keeps to the slope on the way down")
				put(hero, Vector3(4, 3.5, 0))
				hero.move_direction = Vector2.ZERO
				await seconds(2.0)
				expect_eq(absf(feet(hero).x - 4.0) < 0.1, limit > 35.0, "it stays, or slides")
				hero.get_body().free()
	)


func test_it_jumps_through_a_one_way_platform_and_stands_on_it():
	view = View.SIDE
	start_over()
	ground()
	block(Vector3(0, 0.95, 0), Vector3(6, 0.1, 1)).get_child(0).one_way_collision = true
	var hero := walker(Vector3(-5, 0, 0))
	hero.move_direction = Vector2.RIGHT
	await until(func(): return feet(hero).x > 0.0)
	hero.move_direction = Vector2.ZERO
	expect_near(feet(hero).y, 0.0, 0.01)
	hero.tap(J)
	await seconds(1.0)
	expect_near(feet(hero).y, 1.0, 0.01)
	hero.get_body().position.y += 3.0
	await seconds(1.0)
	expect_near(feet(hero).y, 0.0, 0.01, "a nudge drops it through")


func test_bodies_part_sideways_and_stand_on_no_head():
	await in_views(
		BOTH,
		func():
			ground()
			var pair := [walker(Vector3.ZERO), walker(Vector3.ZERO)]
			var under := walker(Vector3(10, 0, 0))
			var over := walker(Vector3(10, 3, 0))
			await seconds(2.0)
			for fighter in pair + [under, over]:
				expect_near(feet(fighter).y, 0.0, 0.02)
			expect_gt(feet(pair[0]).distance_to(feet(pair[1])), 0.75)
			expect_gt(feet(under).distance_to(feet(over)), 0.75)
	)


func test_a_body_that_is_moved_or_pooled_keeps_nothing_of_its_flight():
	await in_views(
		BOTH,
		func():
			ground()
			var foe := walker(Vector3.ZERO, 1)
			var body := foe.get_body()
			for is_pooled in [false, true]:
				await frames(3)
				effects.apply(&"launch", null, foe, 0.0)
				await frames(10)
				expect_gt(feet(foe).y, 0.5)
				if is_pooled:
					arena.remove_child(body)
				body.position = point(Vector3(20 if is_pooled else 10, 0.9, 0))
				if is_pooled:
					arena.add_child(body)
				foe.revive()
				for frame in 20:
					await frames()
					expect_near(feet(foe).y, 0.0, 0.01)
				expect_eq(foe.get_state(), &"idle")
	)


func _brawl(steps_in_a_frame: int) -> Array:
	start_over()
	arena.update_mode = BattleArena.UPDATE_MANUAL
	ground()
	ground(6, 10, 0.15)
	var fighters := [walker(Vector3.ZERO), walker(Vector3(4, 0, 0), 1)]
	fighters[0].move_direction = Vector2.RIGHT
	fighters[1].move_direction = Vector2.LEFT * 0.5
	fighters.append(enemy(&"bandit", Vector3(-6, 0, 0)).get_fighter())
	await frames(2)
	for step in 240:
		if step % 80 == 40:
			fighters[0].tap(H)
		arena.advance(1.0 / 60.0)
		if (step + 1) % steps_in_a_frame == 0:
			await frames()
	return fighters.map(func(it): return [feet(it), it.health])


func test_several_steps_in_a_frame_give_the_same_fight():
	await in_views(
		BOTH,
		func():
			var slow := await _brawl(1)
			var fast := await _brawl(8)
			expect_lt(slow[1][1], 5000.0)
			for index in slow.size():
				expect_near(fast[index][0], slow[index][0], 0.01)
				expect_eq(fast[index][1], slow[index][1])
	)


func test_a_fall_goes_on_the_same_from_a_snapshot_and_in_a_replay():
	await in_views(
		BOTH,
		func():
			arena.update_mode = BattleArena.UPDATE_MANUAL
			ground(-4, 2)
			ground(-40, 40, -6)
			var hero := walker(Vector3.ZERO)
			hero.move_direction = Vector2.RIGHT
			await frames(2)
			arena.start_recording()
			arena.advance(0.8)
			var replay := arena.stop_recording()
			var midway := feet(hero)
			var bytes := arena.snapshot()
			arena.advance(1.0)
			var end := feet(hero)
			arena.restore(bytes)
			expect_eq([feet(hero), hero.get_state()], [midway, &"air"])
			arena.advance(1.0)
			expect_near(feet(hero), end, 0.005)
			var endings := record(arena.replay_ended)
			arena.play_replay(replay)
			arena.advance(0.77)
			expect_near(feet(hero), midway, 0.4)
			arena.advance(0.1)
			expect_eq(endings, [[true]])
	)


func test_physics_interpolation_smooths_a_walk_and_not_a_teleport():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 15
	ground()
	var hero := walker(Vector3.ZERO)
	var body: Node3D = hero.get_body()
	hero.move_direction = Vector2.RIGHT
	var shown := []
	for frame in 40:
		await get_tree().process_frame
		shown.append(body.get_global_transform_interpolated().origin.x)
	for index in range(20, 39):
		expect_near(shown[index + 1] - shown[index], 5.5 / 60.0, 0.02)
	await frames()
	put(hero, Vector3(30, 0, 0))
	await get_tree().process_frame
	expect_gt(body.get_global_transform_interpolated().origin.x, 29.9)
	get_tree().physics_interpolation = false


func test_a_fighter_can_be_steered_straight_after_a_teleport_under_interpolation():
	get_tree().physics_interpolation = true
	ground()
	var hero := walker(Vector3.ZERO)
	await frames(2)
	put(hero, Vector3(30, 0, 0))
	hero.move_direction = Vector2.RIGHT
	await frames(2)
	expect_gt(hero.get_body().get_global_transform_interpolated().origin.x, 29.9)
	get_tree().physics_interpolation = false


func test_a_rigid_body_is_pushed_by_an_impulse():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := walker(Vector3.ZERO)
			var crate := block(Vector3(1.5, 0.5, 0), Vector3.ONE, "RigidBody")
			crate.mass = 20.0
			crate.lock_rotation = true
			var fighter := BattleFighter.new()
			fighter.team = 1
			crate.add_child(fighter)
			await frames(5)
			hero.tap(H)
			await seconds(1.5)
			expect_gt(metres(crate.position).x, 1.8)
			expect_near(metres(crate.position).y, 0.5, 0.05)
			var pushes := record(fighter.pushed)
			effects.apply(&"launch", null, fighter, 0.0)
			expect_gt(metres(pushes[0][0]).y, 20.0 * 4.0)
			await frames(10)
			expect_near(metres(crate.position).y, 0.5, 0.05, "a script that listens decides")
	)
