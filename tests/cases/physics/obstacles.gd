extends LevelCase
## Enemies in a level that has no navigation.


func test_it_goes_round_a_crate_a_loose_one_and_a_corner():
	await in_views(
		[View.SOLID, View.TOP],
		func():
			ground()
			block(Vector3(-3, 1, 0), Vector3(1, 2, 1.5))
			var loose := block(Vector3(3, 1, 0), Vector3(1, 2, 1.5), "RigidBody")
			loose.freeze = true
			block(Vector3(0, 1, 4), Vector3(4, 2, 0.5))
			block(Vector3(2, 1, 5), Vector3(0.5, 2, 2))
			var hero := walker(Vector3.ZERO)
			hero.max_poise = 1e6
			var reasons := {}
			for at in [Vector3(-8, 0, 0), Vector3(8, 0, 0), Vector3(1, 0, 9)]:
				var brain := enemy(&"bandit", at)
				brain.target = hero
				var hits := record(brain.attack_hit)
				var has_hit := func():
					reasons[brain.get_reason()] = true
					return not hits.is_empty()
				await until(has_hit, 9.0, "from %s" % at)
				brain.get_parent().free()
			expect_eq([&"obstructed" in reasons, &"unreachable" in reasons], [true, false])
	)


func test_it_keeps_on_along_a_long_wall_while_that_brings_it_nearer():
	await in_views(
		[View.SOLID, View.TOP],
		func():
			ground()
			block(Vector3(-16, 1, 0), Vector3(32, 2, 0.5))
			var brain := enemy(&"bandit", Vector3(-30, 0, -1))
			var endings := record(brain.move_finished)
			await frames()
			brain.move_to(point(Vector3(6, 0, 16)))
			await until(func(): return not endings.is_empty(), 20.0)
			expect_eq(endings, [[true]])
	)


func test_it_tries_the_other_way_round_when_it_is_wedged():
	await in_views(
		[View.SOLID, View.TOP],
		func():
			for side in [1, -1]:
				start_over()
				ground()
				# A wall narrows to less than its width against a pillar, on the way that looks shorter.
				block(Vector3(-4, 1, 0), Vector3(1, 2, 2))
				block(Vector3(-4, 1, 1.9 * side), Vector3(12, 2, 0.5))
				var hero := walker(Vector3(0, 0, 1.1 * side))
				var brain := enemy(&"bandit", Vector3(-8, 0, 0.6 * side))
				brain.target = hero
				await until(func(): return lost(hero) > 0.0, 8.0, "on side %d" % side)
	)


func test_it_stops_at_a_ledge_gives_up_and_can_be_knocked_off():
	await in_views(
		[View.SOLID, View.SIDE],
		func():
			ground(-14, -7)
			ground(-1, 5)
			ground(-40, 40, -8)
			var hero := walker(Vector3(3, 0, 0))
			for archetype in [&"bandit", &"direwolf", &"wild_boar"]:
				var brain := enemy(archetype, Vector3(-11, 0, 0))
				var heard := names_heard(brain, [&"gave_up", &"returned"])
				await seconds(3.0)
				if archetype == &"bandit":
					expect_eq(brain.get_reason(), &"unreachable")
				await seconds(6.0)
				expect_near(feet(brain).y, 0.0, 0.02, archetype)
				if archetype == &"bandit":
					expect_eq(heard, [&"gave_up", &"returned"])
					put(brain, Vector3(-7.2, 0, 0))
					put(hero, Vector3(-8.5, 0, 0))
					brain.get_fighter().take_move(&"boar_charge", hero)
					brain.get_fighter().take_move(&"boar_charge", hero)
					await seconds(1.5)
					expect_near(feet(brain).y, -8.0, 0.02)
					put(hero, Vector3(3, 0, 0))
				brain.get_parent().free()
	)


func test_an_archer_shoots_across_a_gap_and_steps_out_for_a_clear_shot():
	ground(-14, -5)
	ground(-1, 5)
	block(Vector3(-8, 1, 0), Vector3(0.5, 2, 3))
	var hero := walker(Vector3(2, 0, 0))
	var archer := enemy(&"archer", Vector3(-10, 0, 0))
	archer.target = hero
	await until(func(): return lost(hero) > 24.0, 14.0)
	expect_near(feet(archer).y, 0.0, 0.02)


func test_a_flyer_crosses_a_pit_climbs_to_its_target_and_falls_when_dead():
	await in_views(
		[View.SOLID, View.SIDE],
		func():
			ground(-14, -8)
			ground(-3, 5, 4)
			var hero := walker(Vector3(-1, 4, 0))
			var bat := own_enemy(&"bat", Vector3(-10, 0, 0))
			bat.target = hero
			await until(func(): return lost(hero) > 0.0, 8.0)
			expect_gt(feet(bat).y, 4.1)
			put(bat, Vector3(3, 6, 0))
			bat.get_fighter().health = 0.0
			await seconds(1.0)
			expect_near(feet(bat).y, 4.0, 0.02)
	)


func test_an_enemy_hurts_by_touch():
	await in_views(
		[View.SOLID, View.SIDE, View.TOP],
		func():
			ground()
			var hero := walker(Vector3.ZERO)
			own_enemy(&"slime", Vector3(3, 0, 0))
			var hits := record(hero.hit_taken)
			await until(func(): return not hits.is_empty())
			await seconds(1.2)
			expect_eq([hits.size(), hits[0][0].kind, lost(hero)], [3, &"touch", 21.0])
	)


func test_a_shot_along_the_ground_follows_a_slope():
	ground()
	block(Vector3(1, 0, 0), Vector3(16, 0.2, 10)).rotation_degrees.z = 25.0
	var hero := walker(Vector3.ZERO)
	var foe := walker(Vector3(6, 2.7, 0), 1)
	await frames(20)
	hero.special_points = 3.0
	expect(hero.use_special(1))
	await seconds(1.5)
	expect_gt(lost(foe), 0.0)


func test_it_never_sinks_into_a_slope_that_is_too_steep_for_it():
	var slope := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	var corners := [Vector3(0, 6, -9), Vector3(5, 0, -9), Vector3(5, 0, 9), Vector3(0, 6, 9)]
	collision.shape = ConcavePolygonShape3D.new()
	collision.shape.set_faces([0, 1, 2, 0, 2, 3].map(func(it): return corners[it]))
	slope.add_child(collision)
	arena.add_child(slope)
	ground()
	var brain := enemy(&"bandit", Vector3(1, 5.2, 0))
	brain.move_to(Vector3(9, 0, 0))
	for frame in 240:
		await frames()
		if not expect_gt(feet(brain).y, 6.0 - 1.2 * feet(brain).x - 0.01):
			break
	expect_near(feet(brain), Vector3(9, 0, 0), 0.45)


func test_it_stands_at_a_ledge_rather_than_run_on_the_spot():
	ground(-9, 0)
	ground(8, 12)
	var brain := enemy(&"bandit", Vector3(-2, 0, 0))
	brain.target = walker(Vector3(10, 0, 0))
	await seconds(1.5)
	var running := 0
	for frame in 120:
		await frames()
		running += int(brain.get_fighter().get_state() == &"run")
	expect_lt(running, 10)
