extends OwnRulesCase
## Stats, costs, elements, stacks and teams, from the project's own data.


func test_the_projects_data_serves_every_node_that_names_none():
	await in_both(
		func():
			var player := add_player()
			var ghoul := add_ghoul()
			var alone := add_fighter(Vector2(9, 9), 0)
			expect_eq([player.style, alone.get_stat(&"strength")], [&"paladin", 10])
			swing(player)
			expect_eq(lost(ghoul), 5 + 10 - 3)
			var own := add_player(Vector2(-9, 0))
			own.tracker.book.catalog_path = write_file("own.ron", "(format: 2)")
			expect_eq(own.get_declared_stats(), [])
	)


func test_the_projects_data_is_reloaded_in_play():
	var player := add_player()
	var alone := add_fighter(Vector2(9, 9), 0)
	write_file("rules.ron", DATA.replace("base: 10", "base: 12.5"))
	await until(
		func():
			OS.delay_msec(20)
			return player.get_stat(&"strength") == 12.5
	)
	expect_eq(alone.get_stat(&"strength"), 12.5)


func test_a_fighter_has_its_own_stats_from_the_inspector():
	var fighter := BattleFighter.new()
	fighter.team = 1
	fighter.stats = {&"strength": 3, "defence": 1.5}
	fighter.damage_taken = {&"holy": 0}
	fighter.immunities = ["poison"]
	var body := new_body(Vector2(1.5, 0), [fighter])
	fighter.owner = body
	var scene := PackedScene.new()
	scene.pack(own(body))
	var copy: BattleFighter = add(scene.instantiate(), arena).get_child(0)
	var hits := record(copy.hit_taken)
	copy.take_move(&"smite", null)
	copy.take_move(&"claw", null)
	expect_eq([copy.get_stat(&"strength"), hits[0][0].answer, lost(copy)], [3, &"immune", 4.5])
	expect_eq(effects.get_stacks(&"rot", copy), 0)


func test_a_misspelt_stat_is_named():
	var player := add_player()
	expect_error('did you mean "strength"')
	expect_error("BattleFighter.damage_taken")
	player.stats = {"strenght": 3}
	player.damage_taken = {"hloy": 3}
	await frames(2)
	expect_error("max_health")
	player.add_modifier(&"ring", &"health", 5.0)
	expect_eq([player.get_stat(&"strength"), player.health], [10, player.max_health])


func test_modifiers_come_and_go_and_each_change_is_signalled():
	var player := add_player()
	var changes := record(player.stat_changed)
	player.add_modifier(&"ring", &"strength", 2.0)
	player.add_modifier(&"tonic", &"strength", 0.0, 1.5)
	player.remove_modifier(&"ring")
	player.set_stat(&"strength", 20.0)
	player.remove_modifier(&"tonic")
	expect_eq(changes.map(func(it): return it[1]), [12, 18, 15, 30, 20])
	expect(changes.all(func(it): return it[0] == &"strength"))


func test_a_maximum_that_is_read_and_set_again_does_not_drift():
	var scaled := '(id: "max_health", scales: {"strength": 4}), (id: "strength"'
	var player := add_player()
	player.tracker.book.catalog_path = write_file(
		"own.ron", DATA.replace('(id: "strength"', scaled)
	)
	player.max_health = 140.0
	player.add_modifier(&"ring", &"max_health", 0.0, 2.0)
	player.max_health += 20.0
	expect_eq(player.max_health, 300)
	var copy: Node = add(player.get_parent().duplicate(), arena)
	player.remove_modifier(&"ring")
	expect_eq([player.max_health, copy.get_child(0).max_health], [150, 150])


func test_a_restore_brings_the_properties_back_too():
	var player := add_player()
	player.passives = [&"bane"]
	player.stats = {&"strength": 3}
	var snapshot := arena.snapshot()
	player.damage_taken = {&"holy": 0}
	player.passives = []
	arena.restore(snapshot)
	expect_eq([player.stats, player.damage_taken], [{&"strength": 3}, {}])
	expect_eq(player.passives, ["bane"])
	player.stats = {}
	expect_eq([player.get_stat(&"holy_taken"), player.get_worn_effects()], [1, [&"bane"]])


func test_a_move_costs_a_stat_and_cools_down_through_a_snapshot():
	await in_both(
		func():
			add(Rules.new(), arena)
			var player := add_player()
			var ghoul := add_ghoul()
			var refused := record(player.press_refused)
			swing(player, H)
			swing(player)
			swing(player)
			swing(player, H)
			swing(player, H)
			expect_eq(refused, [[H, &"rage"], [H, &"cooldown"]])
			expect_eq(lost(ghoul), 12 + 12 + 37)
			var before := [player.get_stat(&"rage"), player.get_cooldown(&"smite")]
			expect_near(before[1], 2.4, 0.1)
			var snapshot := arena.snapshot()
			run(5.0)
			expect_eq(player.get_cooldown(&"smite"), 0)
			arena.restore(snapshot)
			expect_eq([player.get_stat(&"rage"), player.get_cooldown(&"smite")], before)
	)


func test_a_move_carries_its_meta():
	expect_eq(add_player().get_move(&"smite").meta, {sound = "res://bell.ogg", shake = [1, 2.5]})


func test_take_move_knocks_back_poisons_and_starts_the_time_of_safety():
	await in_both(
		func():
			var player := add_player()
			var ghoul := add_ghoul(Vector2(-6, 0))
			player.invulnerable_after_hit = 0.5
			for turn in 2:
				player.take_move(&"claw", ghoul)
				player.take_move(&"claw", ghoul)
				run(0.6)
			expect_eq([lost(player), effects.get_stacks(&"rot", player)], [6 + 6 + 2, 2])
			expect_gt(spot(player).x, 2.0)
	)


func test_teams_make_peace_and_friendly_fire_is_a_setting():
	await in_both(
		func():
			var player := add_player()
			var other := add_dummy(Vector2(1.5, 0))
			arena.set_relation(0, 1, BattleArena.RELATION_ALLIED)
			expect_eq(arena.get_relation(1, 0), BattleArena.RELATION_ALLIED)
			swing(player)
			expect_eq(lost(other), 0)
			arena.friendly_fire = true
			swing(player)
			expect_eq(lost(other), 15)
	)


func test_the_debugger_shows_stats_and_stacks():
	var overlay: BattleOverlay = add(BattleOverlay.new(), arena)
	var player := add_player()
	for stack in 2:
		effects.apply(&"rot", null, player, 0.0)
	expect_has(overlay.get_text(), "rot ×2 3.0 s\trage 0, strength 10")
