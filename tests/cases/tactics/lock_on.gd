extends FightCase

var hero: BattleFighter
var lock: BattleLockOn


func _lead(build: StringName, parts := [], solid := false):
	lock = BattleLockOn.new()
	hero = add_fighter(Vector2.ZERO, 0, [lock] + parts, solid)
	hero.build = build


func _action(id: StringName) -> Dictionary:
	return lock.get_actions().filter(func(it): return it.id == id)[0]


func test_it_walks_to_its_target_repeats_its_attack_and_earns_overdrive_and_morale():
	await in_both(
		func():
			_lead(&"warden")
			var foe := add_dummy(Vector2(7, 3))
			var locks := record(lock.lock_changed)
			var points := record(lock.overdrive_changed)
			var morale := record(lock.morale_changed)
			expect(lock.lock(foe))
			expect_eq(lock.target, foe)
			run(0.2)
			expect(lock.is_moving())
			run_until(func(): return points.size() == 2)
			expect_eq([points, morale[0], lock.overdrive], [[[8.0], [16.0]], [10.0], 16.0])
			expect_lt(spot(hero).distance_to(spot(foe)), 3.0)
			expect_eq([hero.weapon, lock.get_build().element], [&"mace", &"stone"])
			lock.unlock()
			expect_eq(locks, [[foe], [null]])
	)


func test_moving_by_click_or_stick_stops_the_attacks_and_keeps_the_lock():
	await in_both(
		func():
			_lead(&"ranger", [], true)
			var foe := add_dummy(Vector2(6, 0))
			var arrivals := record(lock.arrived)
			var shots := record(hero.move_started)
			lock.target = foe
			hero.move_direction = Vector2.DOWN
			run(0.5)
			hero.move_direction = Vector2.ZERO
			lock.move_to(point(Vector2(0, -5)))
			run_until(func(): return spot(hero).y < -4.5)
			expect_eq([shots, lock.target], [[], foe])
			run_until(func(): return lost(foe) > 0.0)
			expect_eq([arrivals.size(), lock.is_moving()], [1, false])
			expect_near(spot(hero).y, -5.0, 0.2)
	)


func test_a_wall_ends_a_walk_and_refuses_a_shot():
	await in_both(
		func():
			_lead(&"ranger", [], true)
			await add_wall(Vector2(3, 0), Vector2(1, 40))
			var arrivals := record(lock.arrived)
			var refusals := record(lock.action_refused)
			lock.move_to(point(Vector2(6, 0)))
			run_until(func(): return not arrivals.is_empty())
			expect_near(spot(hero).x, 2.1, 0.15)
			lock.pursues = false
			lock.overdrive = 100.0
			lock.use_action_on(&"storm_shot", add_dummy(Vector2(6, 0)))
			run(1.0)
			expect_eq([refusals, lock.overdrive], [[[&"storm_shot", &"out_of_range"]], 100.0])
	)


func test_it_walks_round_a_corner_by_a_navigation_agent():
	flat = true
	var region := NavigationRegion2D.new()
	var polygon := NavigationPolygon.new()
	var corners := [[-1, -1], [1, -1], [1, 5], [-1, 7], [7, 5], [7, 7]]
	polygon.vertices = corners.map(func(it): return Vector2(it[0], it[1]) * PIXELS)
	polygon.add_polygon([0, 1, 2, 3])
	polygon.add_polygon([3, 2, 4, 5])
	region.navigation_polygon = polygon
	arena.add_child(region)
	_lead(&"warden", [NavigationAgent2D.new()])
	var map := region.get_navigation_map()
	await until(func(): return NavigationServer2D.map_get_iteration_id(map) > 1)
	lock.move_to(point(Vector2(6, 6)))
	while lock.is_moving():
		await frames()
		arena.advance(STEP)
		expect(spot(hero).x < 1.7 or spot(hero).y > 4.3, str(spot(hero)))
	expect_lt(spot(hero).distance_to(Vector2(6, 6)), 0.2)


func test_an_action_bar_shows_costs_cooldowns_and_refusals():
	await in_both(
		func():
			_lead(&"mystic")
			var foe := add_dummy(Vector2(6, 0))
			var started := record(lock.action_started)
			var refusals := record(lock.action_refused)
			expect_eq(lock.get_actions().map(func(it): return it.kind).count(&"support"), 1)
			expect_near(_action(&"warm_light").range, 14.0 * (PIXELS if flat else 1.0), 0.01)
			expect(not lock.use_action(&"fireball"))
			lock.overdrive = 1000.0
			expect_eq(lock.overdrive, lock.get_max_overdrive())
			expect_eq(_action(&"fireball").refusal, &"no_target")
			expect(lock.use_action_on(&"fireball", foe))
			run(1.5)
			var fireball := _action(&"fireball")
			expect_eq([started, fireball.refusal], [[[&"fireball", foe]], &"cooldown"])
			expect_near(fireball.cooldown_left, fireball.cooldown - 1.5, 0.01)
			expect_eq(lock.overdrive, 100.0 - fireball.cost)
			expect_gt(lost(foe), 0.0)
			expect_eq(refusals, [[&"fireball", &"overdrive"]])
	)


func test_an_action_for_an_ally_finds_the_most_hurt_and_one_for_itself_needs_nobody():
	await in_both(
		func():
			_lead(&"ranger", [], true)
			var friend := add_dummy(Vector2(3, 0), 0)
			friend.take_hit(100.0, null)
			await frames(2)
			lock.overdrive = 100.0
			for action in [&"field_dressing", &"keen_eye"]:
				expect(lock.use_action(action))
				run(1.0)
			expect_eq([lost(friend), _action(&"keen_eye").refusal], [0.0, &"cooldown"])
	)


func test_a_freed_target_ends_the_lock_or_passes_it_on():
	await in_both(
		func():
			_lead(&"ranger")
			var foes := [add_dummy(Vector2(3, 0)), add_dummy(Vector2(5, 0))]
			var locks := record(lock.lock_changed)
			lock.retargets = true
			lock.target = foes[0]
			run(0.1)
			foes[0].get_parent().free()
			expect_eq(lock.target, null)
			run(0.1)
			expect_eq(lock.target, foes[1])
			foes[1].free()
			run(2.0)
			expect_eq([locks.size(), lock.target], [3, null])
	)


func test_careless_calls_are_named_and_change_nothing():
	_lead(&"warden")
	var foe := add_dummy(Vector2(3, 0))
	var gone := add_dummy(Vector2(4, 0))
	var stranger: BattleFighter = own(BattleFighter.new())
	gone.free()
	lock.target = foe
	lock.morale = 5.0
	for mistake in [
		["has been freed", lock.lock.bind(gone)],
		["must be a BattleFighter", lock.lock.bind(foe.get_parent())],
		["in the same arena", lock.lock.bind(stranger)],
		["must be a Vector3", lock.move_to.bind(Vector2.ONE)],
		["a position must be", lock.move_to.bind(Vector3.INF)],
		['did you mean "rally"', lock.use_action.bind(&"raly")],
		["morale must be", lock.set.bind(&"morale", NAN)],
		['did you mean "ranger"', hero.set.bind(&"build", &"rangr")],
		["needs a BattleFighter", own(BattleLockOn.new()).stop],
	]:
		expect_error(mistake[0])
		mistake[1].call()
	expect_eq([lock.target, lock.morale, lock.is_moving()], [foe, 5.0, false])
	expect_eq(lock.get_build().id, &"warden")
