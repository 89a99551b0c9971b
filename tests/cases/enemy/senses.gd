extends LevelCase
## What enemies see and hear, and what scripts can tell them.

const BOTH := [View.SOLID, View.TOP]
const CHANGES := [&"target_found", &"alarm_raised", &"target_lost", &"gave_up", &"returned"]


class NightWatch:
	extends EnemyBrain

	var is_lit := false

	func _can_see(foe: BattleFighter) -> bool:
		return is_lit and has_sight_of(foe)


class Pacifist:
	extends EnemyBrain

	var answer: Variant = false

	func _pick_target(_candidates: Array[BattleFighter]) -> Variant:
		return answer


func _markers(places: Array) -> Node:
	var holder := Node.new()
	for at in places:
		var marker = make("Marker")
		marker.position = point(at)
		holder.add_child(marker)
	return holder


func test_it_loses_a_foe_behind_a_wall_searches_and_goes_home():
	await in_views(
		BOTH,
		func():
			ground()
			block(Vector3(0, 2, 10), Vector3(60, 4, 1))
			var hero := walker(Vector3(0, 0, 13))
			var brain := enemy(&"bandit", Vector3.ZERO)
			var heard := names_heard(brain, CHANGES)
			var found := record(brain.target_found)
			await seconds(1.0)
			expect_eq([heard, brain.get_reason()], [[], &"no_target"])
			put(hero, Vector3(12, 0, 0))
			await seconds(1.0)
			expect_eq([found, brain.get_reason()], [[[hero.get_body()]], &"too_far"])
			put(hero, Vector3(12, 0, 13))
			await until(func(): return brain.get_state() == &"search", 1.0)
			put(hero, Vector3(-25, 0, 13))
			await until(func(): return brain.get_state() == &"idle", 25.0)
			expect_eq(heard, CHANGES)
			expect_near(feet(brain), Vector3.ZERO, 0.5)
	)


func test_a_cone_can_be_crept_behind_and_a_noise_turns_it():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := walker(Vector3(-4, 0, 0))
			var brain := enemy(&"bandit", Vector3.ZERO)
			brain.sight_degrees = 100.0
			var noises := record(brain.noise_heard)
			await seconds(1.0)
			expect(not brain.has_sight_of(hero))
			arena.make_noise(point(Vector3(-20, 0, 0)))
			await seconds(1.0)
			expect_eq([brain.get_state(), noises], [&"idle", []])
			arena.make_noise(point(Vector3(-20, 0, 0)), 2.0)
			await until(func(): return brain.get_current_target() == hero.get_body(), 2.0)
			expect_eq(noises, [[point(Vector3(-20, 0, 0))]])
			var kinds := BattleArena.get_regions(brain.get_parent()).map(
				func(it): return [it.kind, it.shape]
			)
			expect_has(kinds, [&"notices", &"arc"])
			expect_has(kinds, [&"hears", &"circle"])
	)


func test_a_newcomer_hears_no_noise_from_before_it_came():
	await in_views(
		[View.SOLID, View.TOP],
		func():
			var early := names_heard(enemy(&"bandit", Vector3(4, 0, 0), true), [&"noise_heard"])
			await frames(2)
			arena.make_noise(point(Vector3.ZERO))
			var late := names_heard(enemy(&"bandit", Vector3(-4, 0, 0), true), [&"noise_heard"])
			await seconds(1.0)
			expect_eq([early, late], [[&"noise_heard"], []])
	)


func test_scripts_decide_what_it_sees_and_that_it_wants_nobody():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := walker(Vector3.ZERO)
			var watch: NightWatch = with_brain(NightWatch.new(), &"bandit", Vector3(-12, 0, 0))
			var monk: Pacifist = with_brain(Pacifist.new(), &"bandit", Vector3(12, 0, 0))
			var targets := func():
				return [watch, monk].map(func(it): return it.get_current_target())
			await seconds(1.0)
			expect_eq(targets.call(), [null, null])
			watch.is_lit = true
			monk.answer = null
			await seconds(0.6)
			expect_eq(targets.call(), [hero.get_body(), hero.get_body()])
			watch.is_lit = false
			monk.answer = false
			await seconds(1.0)
			expect_eq(targets.call(), [null, null])
			expect_eq(watch.get_state(), &"search")
	)


func test_it_patrols_markers_that_enter_the_tree_after_it():
	await in_views(
		BOTH + [View.SIDE],
		func():
			ground()
			var level := Node.new()
			var brain := EnemyBrain.new()
			brain.patrol = _markers([Vector3(4, 0, 0), Vector3(1, 0, 0), Vector3(-3, 0, 0)])
			brain.patrol_wait = 0.2
			level.add_child(new_walker(Vector3.ZERO, [brain]))
			level.add_child(brain.patrol)
			var reached := record(brain.patrol_point_reached)
			arena.add_child(level)
			await until(func(): return reached.size() == 4, 12.0)
			expect_eq([reached, brain.get_state()], [[[1], [2], [0], [1]], &"patrol"])
	)


func test_it_walks_an_open_path_to_and_fro_though_that_is_its_own_child():
	await in_views(
		BOTH,
		func():
			var path = make("Path")
			path.curve = make("Curve")
			for at in [Vector3.ZERO, Vector3(2, 0, 0), Vector3(2, 0, 2)]:
				path.curve.add_point(point(at))
			var brain := EnemyBrain.new()
			brain.patrol = path
			brain.patrol_wait = 0.0
			var reached := record(brain.patrol_point_reached)
			with_brain(brain, &"bandit", Vector3(5, 0, 0), true, [path])
			await until(func(): return reached.size() == 5, 8.0)
			expect_eq(reached, [[0], [1], [2], [1], [0]])
			expect_near(feet(brain), Vector3(5, 0, 0), 0.45)
	)


func test_it_is_sent_past_a_foe_and_told_to_forget():
	await in_views(
		BOTH,
		func():
			ground()
			var hero := walker(Vector3(0, 0, 2))
			var brain := enemy(&"bandit", Vector3(-5, 0, 0))
			var marker := _markers([Vector3(5, 0, 0)])
			arena.add_child(marker)
			var finished := record(brain.move_finished)
			expect(brain.move_to(point(Vector3(-9, 0, 0))))
			expect(brain.move_to(marker.get_child(0)))
			await until(func(): return finished.size() == 2)
			expect_eq([finished, lost(hero)], [[[false], [true]], 0.0])
			await until(func(): return brain.get_state() == &"telegraph")
			brain.forget()
			await seconds(0.8)
			expect_eq([brain.get_current_target(), lost(hero)], [null, 0.0])
	)


func test_bad_orders_and_patrols_are_refused():
	var brain := enemy(&"bandit", Vector3.ZERO)
	expect_error("the position must be a Vector3")
	expect(not brain.move_to(Vector2.ONE))
	expect_error("the node must be a Node2D or a Node3D in the tree")
	expect(not brain.move_to(arena))
	expect_error("has no points")
	brain.patrol = add(Path3D.new())
	await seconds(0.2)
	expect_eq(brain.get_state(), &"idle")


func test_a_wall_or_a_floor_stops_splash_aim_and_turns():
	for is_floor in [false, true]:
		start_over()
		ground()
		if is_floor:
			block(Vector3(0, 2.0, 0), Vector3(40, 0.2, 40))
		else:
			block(Vector3(0, 2, 1), Vector3(40, 4, 0.2))
		var hero := walker(Vector3.ZERO)
		var close := walker(Vector3(2, 0, 0), 1)
		var brain := enemy(&"bandit", Vector3(1, 2.1, 0.5) if is_floor else Vector3(0.6, 0, 1.6))
		brain.get_fighter().move_speed = 0.01
		brain.target = hero
		await frames(5)
		for effect in [&"shockwave", &"chain"]:
			effects.apply(effect, hero, close, 100.0)
		hero.tap(L)
		await seconds(1.0)
		expect_near(hero.facing, Vector2.RIGHT)
		expect_eq([lost(brain.get_fighter()), lost(close), brain.has_turn()], [0.0, 30.0, false])
