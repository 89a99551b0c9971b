extends FightCase
## A BattleFighter under 2D and 3D bodies.


func test_a_combo_is_made_landed_and_recorded():
	await in_both(
		func():
			var player := add_player()
			var foe := add_dummy(Vector2(1.5, 0))
			var moves := record(player.move_started)
			var made := record(player.tracker.finisher_started)
			var damage := record(foe.damaged)
			var started := record(effects.effect_started)
			play(player, [L, L, H])
			run(0.7)
			expect_eq(moves, [[&"light_one"], [&"light_two"], [&"rising_edge"]])
			expect_eq(made, [[&"rising_strike"]])
			expect_eq(damage[0], [30.0, player])
			expect_near(damage[1][0], 34.0 * 1.1)
			expect_eq(started, [[&"launch", player, foe]])
			expect_gt(foe.get_height(), 1.0)
			expect_eq(player.tracker.book.get_mastery(&"rising_strike"), 5)
			expect_eq(player.tracker.book.get_experience(&"sword"), 12)
			expect_eq(player.tracker.get_keys(), "")
			expect_eq(player.get_hit_count(), 3)
	)


func test_it_walks_its_body_and_slides_along_walls():
	await in_both(
		func():
			var player := add_player(Vector2.ZERO, true)
			await add_wall(Vector2(3, 0), Vector2(1, 40))
			player.move_direction = Vector2(1, 1)
			run(2.0)
			expect_near(spot(player).x, 2.1, 0.05)
			expect_near(spot(player).y, 2.0 * 5.5 / sqrt(2.0), 0.1)
			expect_near(player.facing, Vector2(1, 1).normalized())
			expect_eq(player.get_state(), &"run")
	)


func test_a_3d_body_is_turned_and_lifted_and_a_2d_one_is_not():
	await in_both(
		func():
			var player := add_player()
			var body := player.get_body()
			player.facing = Vector2.DOWN
			player.tap(J)
			run(0.35)
			expect_near(player.get_height(), 1.225, 0.01)
			if flat:
				expect_eq(body.transform, Transform2D.IDENTITY)
			else:
				expect_near(body.position.y, 1.225, 0.01)
				expect_near(-body.basis.z, Vector3.BACK)
			run(0.5)
			expect_near(body.position, point(Vector2.ZERO))
	)


func test_a_character_body_follows_the_floor_down_and_jumps_from_it():
	await add_wall(Vector2.ZERO, Vector2(4, 4))
	var ground := StaticBody3D.new()
	ground.add_child(box(Vector2(60, 60)))
	ground.position.y = -2.0
	arena.add_child(ground)
	var player := add_player(Vector2.ZERO, true)
	player.get_body().position.y = 2.1
	await frames(2)
	run(0.2)
	expect_near(player.get_body().position.y, 2.0, 0.02)
	player.move_direction = Vector2.RIGHT
	run(1.2)
	expect_near(player.get_body().position.y, 0.0, 0.02)
	player.tap(J)
	run(1.0)
	expect_near(player.get_body().position.y, 0.0, 0.02)
	expect_near(spot(player).x, 2.2 * 5.5, 0.2)


func test_walls_block_swings_and_arrows_unless_masked_out():
	await in_both(
		func():
			var player := add_player(Vector2.ZERO, true)
			var foe := add_dummy(Vector2(1.9, 0))
			var ended := record(arena.projectile_ended)
			await add_wall(Vector2(1, 0), Vector2(0.05, 6))
			player.tap(L)
			run(1.5)
			player.style = &"archery"
			player.tap(L)
			run(1.5)
			expect_eq(lost(foe), 0.0)
			expect_eq(ended[0][0].end, &"wall")
			arena.wall_mask = 2
			player.tap(L)
			run(1.5)
			expect_eq(lost(foe), 22.0)
			expect_eq(ended[1][0].end, &"hit")
	)


func test_a_hit_reports_its_breakdown():
	var player := add_player()
	var foe := add_dummy(Vector2(1.5, 0))
	foe.armor = 0.25
	player.tracker.book.set_level(&"sword", 6)
	effects.apply(&"mark", null, foe, 0.0)
	var hits := record(player.hit_dealt)
	player.tap(L)
	run(0.3)
	var factors := {move = 30, level = 1.2, beat = 1, power = 1, rank = 1, buffs = 1}
	factors.merge({stats = 1, element = 1, critical = 1, defence = 1, script = 1})
	expect_eq(hits[0][0].breakdown, factors.merged({mark = 1.25, answer = 1, armor = 0.75}))
	expect_near(hits[0][0].damage, 33.75)
	expect_near(lost(foe), 33.75)


func test_take_hit_staggers_and_kills():
	var foe := add_fighter(Vector2.ZERO, 1)
	foe.max_poise = 50.0
	var staggers := record(foe.staggered)
	var deaths := record(foe.died)
	foe.take_hit(49.0, null)
	expect_eq(staggers.size(), 0)
	foe.take_hit(1.0, null)
	expect_eq(staggers.size(), 1)
	foe.take_hit(250.0, null)
	foe.take_hit(250.0, null)
	expect_eq([deaths.size(), foe.health, foe.get_state()], [1, 0.0, &"dead"])
	foe.revive()
	expect_eq([foe.health, foe.is_alive()], [300.0, true])


func test_style_and_weapon_follow_the_book_both_ways():
	var player := add_player()
	var book := player.tracker.book
	var drawn := record(player.weapon_changed)
	player.tap(L)
	book.style = &"axe"
	expect_eq([player.style, player.weapon, player.tracker.get_keys()], [&"axe", &"axe", ""])
	player.next_weapon()
	player.weapon = &"bow"
	expect_eq(book.style, &"archery")
	player.weapon = &"spear"
	expect_eq([book.style, player.weapon], [&"axe", &"spear"])
	expect_eq(drawn, [[&"axe"], [&"spear"], [&"bow"], [&"spear"]])


func test_properties_may_be_set_before_or_after_entering_the_tree():
	var fighter := BattleFighter.new()
	fighter.health = 3000.0
	fighter.facing = Vector2.DOWN
	var brain := EnemyBrain.new()
	brain.archetype = &"warlord"
	arena.add_child(new_body(Vector2.ZERO, [brain, fighter]))
	expect_eq([fighter.max_health, fighter.health, fighter.team], [4200.0, 3000.0, 1])
	expect_near(fighter.facing, Vector2.DOWN)
	fighter.max_health = 500.0
	brain.archetype = &"rabbit"
	expect_eq([fighter.max_health, fighter.max_poise], [500.0, 0.0])


func test_nodes_with_no_arena_share_one_that_steps_itself():
	var player := BattleFighter.new()
	var brain := EnemyBrain.new()
	add(new_body(Vector2.ZERO, [player]))
	add(new_body(Vector2(2, 0), [brain]))
	expect_eq(player.get_arena(), BattleArena.get_default())
	await until(func(): return lost(player) > 0.0, 10.0)


func test_bad_values_are_refused_and_change_nothing():
	var player := add_player()
	var freed := add_dummy(Vector2(9, 9))
	freed.get_body().free()
	var calls := {
		"damage must be from 0": func(): player.take_hit(-1.0, null),
		"not NaN": func(): player.take_hit(NAN, null),
		"the attacker must be a BattleFighter": func(): player.take_hit(5.0, arena),
		"26 is not a key": func(): player.press(26),
		'unknown key "C"': func(): player.press(7),
		'did you mean "sword"': func(): player.style = &"swrod",
		"max_health must be": func(): player.max_health = -5.0,
		"seconds must be": func(): arena.advance(-1.0),
		"telegraph_scale must be": func(): arena.telegraph_scale = NAN,
		"the target is null": func(): effects.apply(&"bleed", null, null, 10.0),
		'did you mean "bleed"': func(): effects.apply(&"blead", null, player, 10.0),
		"slot must be": func(): player.use_special(2),
	}
	for message in calls:
		expect_error(message)
		calls[message].call()
	expect_error("the attacker has been freed")
	player.take_hit(5.0, freed)
	expect_eq([player.health, player.max_health, player.style], [300.0, 300.0, &"sword"])
	expect_eq([arena.get_time(), arena.telegraph_scale, player.get_state()], [0.0, 1.0, &"idle"])


func test_a_body_that_another_overlaps_is_never_shoved_into_a_wall():
	await in_both(
		func():
			var player := add_player(Vector2.ZERO, true)
			await add_wall(Vector2(-0.92, 0), Vector2(1, 40))
			var giant := add_fighter(Vector2(0.9, 0), 1, [], true)
			giant.get_body().get_child(0).shape.radius *= 3.0
			await frames(2)
			player.move_direction = Vector2.DOWN
			for step in 60:
				run(STEP)
				expect_gt(spot(player).x, -0.03)
			expect_gt(spot(player).y, 3.0)
			expect_eq(player.get_body().get_collision_exceptions(), [])
	)


func test_equal_blows_in_one_step_trade():
	await in_both(
		func():
			var pair := [add_fighter(Vector2.ZERO, 0), add_fighter(Vector2(1.5, 0), 1)]
			pair[1].facing = Vector2.LEFT
			for fighter in pair:
				fighter.max_health = 1.0
				fighter.tap(L)
			run(1.0)
			expect_eq([pair[0].is_alive(), pair[1].is_alive()], [false, false])
	)


func test_blows_that_add_up_to_the_health_kill():
	var fighter := add_dummy(Vector2.ZERO)
	fighter.max_health = 100.0
	fighter.armor = 0.8
	for blow in 10:
		expect(fighter.is_alive())
		fighter.take_hit(50.0, null)
	expect(not fighter.is_alive())


func test_no_collider_under_a_fighters_body_is_a_wall_but_one_behind_them_is():
	await in_both(
		func():
			for weapon in [&"sword", &"bow"]:
				var player := add_player()
				var foe := add_dummy(Vector2(1.8, 0))
				player.weapon = weapon
				for index in 40:
					var part: Node = StaticBody2D.new() if flat else StaticBody3D.new()
					part.add_child(box(Vector2(0.02, 1)))
					(foe if index % 2 else player).get_body().add_child(part)
					part.global_position = point(Vector2(0.1 + index * 0.02, 0))
				await frames(2)
				player.tap(L)
				run(1.5)
				var wound := lost(foe)
				expect_gt(wound, 0.0, weapon)
				await add_wall((spot(player) + spot(foe) * 3.0) / 4.0, Vector2(0.05, 4))
				player.tap(L)
				run(1.5)
				expect_eq(lost(foe), wound, weapon)
				arena.get_children().slice(1).map(func(it): it.free())
	)


func test_a_character_body_is_not_pushed_by_the_colliders_that_it_carries():
	await in_both(
		func():
			var fighter := BattleFighter.new()
			var body := new_body(Vector2.ZERO, [fighter], true)
			arena.add_child(body)
			for count in 10:
				await add_wall(Vector2(0.1, 0.0), Vector2(0.5, 0.5))
				arena.get_child(-1).reparent(body)
			await frames(2)
			fighter.move_direction = Vector2.RIGHT
			for step in 30:
				arena.advance(1.0 / 60.0)
				await frames()
			expect_near(spot(fighter), Vector2(fighter.move_speed / 2.0, 0.0), 0.4)
	)
