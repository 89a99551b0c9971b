extends FightCase
## EnemyBrain under 2D and 3D bodies.


class Picky:
	extends EnemyBrain

	var offered := []

	func _pick_target(candidates: Array[BattleFighter]) -> Variant:
		return candidates.filter(func(it): return it.team == 2).front()

	func _pick_attack(attacks: Array[StringName]) -> Variant:
		offered = attacks
		return &"lunge" if get_fighter().health > 0.0 else null


## The length of each finished stay in a state.
func _stays(states: Array, state: StringName) -> Array:
	var stays := []
	for index in states.size() - 1:
		if states[index][1] == state:
			stays.append(states[index + 1][0] - states[index][0])
	return stays


func test_each_archetypes_timings_show_in_its_signals():
	var rests := {rabbit = [2, 2], wild_boar = [2, 2], direwolf = [3, 5], bandit = [1.2, 2.6]}
	rests.merge(
		{archer = [1.2, 3], shield_bearer = [2, 2.8], captain = [1.6, 2.2], warlord = [1.2, 2]}
	)
	await in_both(
		func():
			for archetype in rests:
				var victim := add_dummy(Vector2.ZERO, 0)
				var brain := add_enemy(archetype, Vector2(7, 0))
				var states := timed(brain.state_changed)
				var telegraphs := timed(brain.telegraph_started)
				var attacks := timed(brain.attack_started)
				run_until(func(): return _stays(states, &"rest").size() == 2, 30.0)
				for index in attacks.size():
					expect_eq(attacks[index][1], telegraphs[index][1])
					expect_near(
						attacks[index][0] - telegraphs[index][0], telegraphs[index][2], STEP * 1.01
					)
				for rest in _stays(states, &"rest"):
					expect_near(
						rest, clampf(rest, rests[archetype][0], rests[archetype][1]), STEP * 1.01
					)
				if archetype == &"direwolf":
					expect_eq(attacks.size(), 6)
				expect_gt(lost(victim), 0.0, archetype)
				victim.get_body().free()
				brain.get_parent().free()
	)


func test_a_boar_that_hits_a_static_body_is_staggered():
	await in_both(
		func():
			add_dummy(Vector2.ZERO, 0)
			await add_wall(Vector2(2, 0), Vector2(0.5, 8))
			for solid in [true, false]:
				var brain := add_enemy(&"wild_boar", Vector2(-6, 0), [], solid)
				var walls := record(brain.hit_wall)
				run_until(func(): return brain.get_state() in [&"stagger", &"rest"])
				expect_eq([brain.get_state(), walls.size()], [&"stagger", 1])
				expect_near(spot(brain).x, 1.35 if solid else 1.1, 0.05)
				brain.get_parent().free()
	)


func test_a_fighters_body_is_no_wall():
	await in_both(
		func():
			var victim := add_fighter(Vector2.ZERO, 0, [], true)
			victim.max_poise = 1000.0
			var brain := add_enemy(&"wild_boar", Vector2(-6, 0), [], true)
			await frames(2)
			run_until(func(): return brain.get_state() in [&"stagger", &"rest"])
			expect_eq([brain.get_state(), lost(victim)], [&"rest", 42.0])
	)


func _add_region_around_a_wall():
	var corners := [Vector2(-8, -2), Vector2(-2, -2), Vector2(-2, 5), Vector2(-2, 8)]
	corners += [
		Vector2(-8, 8), Vector2(2, 5), Vector2(2, 8), Vector2(2, -2), Vector2(8, -2), Vector2(8, 8)
	]
	var mesh = NavigationPolygon.new() if flat else NavigationMesh.new()
	mesh.vertices = corners.map(point)
	for polygon in [[0, 1, 2, 3, 4], [2, 5, 6, 3], [7, 8, 9, 6, 5]]:
		mesh.add_polygon(PackedInt32Array(polygon))
	var region = NavigationRegion2D.new() if flat else NavigationRegion3D.new()
	region.set("navigation_polygon" if flat else "navigation_mesh", mesh)
	arena.add_child(region)
	await add_wall(Vector2(0, -8), Vector2(1, 24))
	var server = NavigationServer2D if flat else NavigationServer3D
	var way := func():
		return server.map_get_path(
			region.get_navigation_map(), point(corners[0]), point(corners[8]), true
		)
	await until(
		func():
			return (
				server.map_get_iteration_id(region.get_navigation_map()) > 0
				and way.call().size() > 2
			),
		600.0
	)


func test_it_follows_a_navigation_agent_around_a_wall():
	await in_both(
		func():
			await _add_region_around_a_wall()
			var victim := add_dummy(Vector2(5, 0), 0)
			var agent = NavigationAgent2D.new() if flat else NavigationAgent3D.new()
			add_enemy(&"bandit", Vector2(-5, 0), [agent], true).target = victim
			await frames(2)
			run(10.0)
			expect_gt(lost(victim), 0.0)
	)


func test_enemies_of_different_teams_fight_each_other():
	await in_both(
		func():
			var red := add_enemy(&"bandit", Vector2.ZERO).get_fighter()
			var blue := add_enemy(&"direwolf", Vector2(6, 0)).get_fighter()
			run(2.0)
			expect_eq([lost(red), lost(blue)], [0.0, 0.0])
			blue.team = 2
			run_until(func(): return lost(red) > 0.0 and lost(blue) > 0.0, 60.0)
	)


func test_a_lone_brain_attacks_any_node_and_can_be_staggered():
	await in_both(
		func():
			var hero := new_body(Vector2(5, 0), [])
			var brain := EnemyBrain.new()
			brain.target = hero
			arena.add_child(new_body(Vector2.ZERO, [brain]))
			arena.add_child(hero)
			var hits := record(brain.attack_hit)
			run_until(func(): return not hits.is_empty())
			expect_eq([hits[0][0], brain.get_current_target()], [hero, hero])
			expect_gt(hits[0][1], 0.0)
			expect_eq(hero.position, point(Vector2(5, 0)))
			brain.get_fighter().take_hit(60.0, null)
			expect_eq(brain.get_state(), &"stagger")
			var fighter := BattleFighter.new()
			brain.add_sibling(fighter)
			expect_eq([brain.get_fighter(), arena.get_fighters()], [fighter, [fighter]])
	)


func test_it_can_only_report_a_velocity():
	await in_both(
		func():
			add_dummy(Vector2(0, 10), 0)
			var brain := add_enemy(&"bandit", Vector2.ZERO)
			brain.moves_body = false
			var before = brain.get_parent().transform
			run(1.0)
			expect_near(brain.desired_velocity, point(Vector2(0, 3.6)), 0.01)
			expect_eq(brain.get_parent().transform, before)
	)


func test_hooks_pick_the_target_and_the_attack():
	var foes := [add_dummy(Vector2(3, 0), 0), add_dummy(Vector2(-9, 0), 2)]
	var brain := Picky.new()
	arena.add_child(new_body(Vector2.ZERO, [brain]))
	var finished := record(brain.attack_finished)
	arena.advance(15.0)
	expect_eq(brain.offered, [&"slash", &"two_cuts", &"lunge"])
	expect_eq(finished.slice(0, 3), [[&"lunge", true], [&"lunge", true], [&"lunge", true]])
	expect_eq(lost(foes[0]), 0.0)
	expect_gt(lost(foes[1]), 0.0)


func test_a_script_orders_single_attacks_and_waits_for_their_end():
	add_dummy(Vector2(6, 0), 0)
	var brain := add_enemy(&"bandit", Vector2.ZERO)
	brain.attacks_by_itself = false
	var attacks := record(brain.attack_started)
	run(5.0)
	expect_eq(attacks, [])
	arena.update_mode = BattleArena.UPDATE_PHYSICS
	for attack in [&"bandit_backhand", &"two_cuts"]:
		expect(brain.order_attack(attack))
		expect_eq(await brain.attack_finished, [attack, true])
	expect_eq(attacks, [[&"bandit_backhand"], [&"bandit_slash"], [&"bandit_backhand"]])


func test_a_freed_target_or_attacker_gives_up_the_turn():
	await in_both(
		func():
			arena.max_attackers = 1
			var victim := add_dummy(Vector2.ZERO, 0)
			var first := add_enemy(&"bandit", Vector2(-1.5, 0))
			var second := add_enemy(&"bandit", Vector2(3, 0))
			second.target = victim.get_body()
			run_until(func(): return first.get_state() == &"attack")
			expect(not second.has_turn())
			first.get_parent().free()
			run_until(func(): return second.get_state() == &"telegraph", 2.0)
			victim.get_body().free()
			run(0.1)
			expect_eq([second.has_turn(), second.target, second.get_telegraph()], [false, null, {}])
	)


func test_a_form_is_shown_and_answered():
	await in_both(
		func():
			var player := add_player()
			var brain := add_enemy(&"captain", Vector2(-2, 0))
			brain.identity = &"gate keeper"
			var form := brain.get_form(brain.get_forms()[0])
			expect_eq(
				[form.name, form.lineage, form.counter], ["Cathedral Falling", &"mace", &"axe"]
			)
			var answers := record(brain.form_answered)
			var met := record(player.tracker.book.form_met)
			brain.order_attack(&"signature")
			run(0.5)
			var telegraph := brain.get_telegraph()
			expect_eq(
				[telegraph.move, telegraph.shape, brain.shows_card()], [form.id, &"circle", true]
			)
			expect_near(telegraph.reach, 4.2 * (PIXELS if flat else 1.0))
			player.style = form.counter
			player.tap(G)
			run(1.0)
			expect_eq(
				[answers, lost(player), brain.get_state()],
				[[[form.id, player, true]], 0.0, &"stagger"]
			)
			var all := player.tracker.book.get_forms()
			var known := all.filter(func(it): return it.met)
			form.merge({"met": true, "countered": 1})
			expect_eq([met, known, all.size()], [[[form.id]], [form], 44])
	)


func test_bad_archetypes_and_bestiaries_are_refused():
	var brain := add_enemy(&"archer", Vector2.ZERO)
	expect_error('unknown enemy "wild_bore"; did you mean "wild_boar"?')
	brain.archetype = &"wild_bore"
	var imp := '(enemies: [(id: "imp", patterns: [(id: "poke", rest: (1, 1), moves: ["%s"])])])'
	expect_error('imp.ron:1:70: enemy "imp": "wolf_tithe" is a form')
	brain.bestiary_path = write_file("imp.ron", imp % "wolf_tithe")
	expect_eq(
		[brain.archetype, brain.get_fighter().max_health, brain.get_errors().size()],
		[&"archer", 120.0, 1]
	)
	var early := EnemyBrain.new()
	early.archetype = &"imp"
	early.bestiary_path = write_file("imp.ron", imp % "bandit_slash")
	arena.add_child(new_body(Vector2.ZERO, [early]))
	expect_eq(early.get_attacks(), [&"poke"])
