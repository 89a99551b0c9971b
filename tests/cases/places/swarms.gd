extends PlaceCase


func packed(body: Node) -> PackedScene:
	var scene := PackedScene.new()
	for part in body.get_children():
		part.owner = body
	scene.pack(body)
	body.free()
	return scene


func test_it_takes_in_seals_and_is_destroyed():
	await in_both(
		func():
			var player := add_player()
			var late := add_player(Vector2(10, 0), true)
			var swarm := add_swarm()
			var heard := story(swarm)
			var rewards := record(swarm.rewarded)
			expect_eq(swarm.get_nexuses()[0].position, point(Vector2(23, 0)))
			put(player, Vector2(15, 0))
			run(4.0)
			expect_near(swarm.get_join_time_left(), 1.0, 0.02)
			run(1.1)
			walk(late, Vector2.RIGHT, 1.5)
			expect_lt(spot(late).x, 14.0)
			var brain := swarm.get_enemies()[0].get_parent()
			expect_lt(spot(brain).distance_to(Vector2(23, 0)), 1.0)
			win(swarm)
			var opening := ["started", "joined", "enemy_entered", "enemy_entered", "sealed"]
			expect_eq(heard, opening + ["turned_away", "destroyed", "rewarded"])
			expect_eq(rewards, [[[player], {"experience": 40, "items": {&"coin": 5}}]])
			expect_eq(player.tracker.book.get_experience(&"sword"), 40)
			expect_eq(late.tracker.book.get_experience(&"sword"), 0)
	)


func test_the_last_to_escape_is_thrown_clear_and_it_is_whole_again():
	await in_both(
		func():
			var player := add_player(Vector2(19, 0), true)
			var swarm := add_swarm()
			run(6.0)
			swarm.get_enemies()[0].health = 0.0
			var heard := story(swarm)
			expect(swarm.attempt_escape(player) and not swarm.attempt_escape(player))
			expect_eq(swarm.get_escape_time_left(player), 1.0)
			run(2.0)
			expect_eq(heard, ["escape_started", "escape_refused", "escaped", "reformed"])
			expect_lt(spot(player).x, 13.0)
			expect_eq([swarm.get_enemies_left(), arena.get_fighters()], [2, [player]])
	)


func test_it_carries_its_site_along_a_route_and_a_script_can_move_it():
	await in_both(
		func():
			var path = Path2D.new() if flat else Path3D.new()
			path.curve = Curve2D.new() if flat else Curve3D.new()
			path.position = point(Vector2(20, 0))
			path.curve.add_point(point(Vector2.ZERO))
			path.curve.add_point(point(Vector2(0, 30)))
			arena.add_child(path)
			var swarm := add_swarm({"route": path.get_path()})
			run(3.0)
			expect_lt(spot(swarm).distance_to(Vector2(20, 6)), 0.01)
			swarm.route = ^""
			put(swarm, Vector2(-40, 5))
			run(1.0)
			expect_eq(swarm.get_area().origin, point(Vector2(-40, 5)))
	)


func test_wraiths_come_from_their_scene_and_an_unfit_one_is_named():
	await in_both(
		func():
			add_player(Vector2(15, 0))
			var own_scene := packed(new_body(Vector2.ZERO, [EnemyBrain.new()], true))
			var swarm := add_swarm({"enemy_scene": packed(Node.new())})
			var typed: Dictionary[StringName, PackedScene] = {&"post": own_scene}
			swarm.enemy_scenes = typed
			run(0.6)
			var body := swarm.get_enemies()[0].get_body()
			expect(body.get_class().begins_with("CharacterBody") and body.get_parent() == arena)
			expect_error("with an EnemyBrain under it")
			swarm.enemy_scenes = {}
			run(1.0)
			expect_eq(swarm.get_enemies().map(func(it): return it.max_health), [100.0, 100.0])
	)


func test_an_adventure_gets_the_reward_once_and_hears_of_it():
	var adventure := BattleAdventure.new()
	add_fighter(Vector2(15, 0), 0, [ComboBook.new(), adventure])
	var swarm := add_swarm({"save_id": &"north"})
	for attempt in 2:
		swarm.reset()
		win(swarm)
	expect_eq([adventure.get_count(&"coin"), adventure.get_flag(&"north")], [5, 1])


func test_freeing_it_or_its_members_in_mid_fight_leaves_nothing_behind():
	var player := add_player(Vector2(15, 0))
	var swarm := add_swarm()
	run(6.0)
	player.get_parent().free()
	run(0.1)
	expect_eq([swarm.get_state(), arena.get_fighters()], [&"waiting", []])
	player = add_player(Vector2(15, 0))
	swarm.sealed.connect(swarm.get_parent().queue_free)
	run(6.0)
	await frames()
	walk(player, Vector2.LEFT, 1.0)
	expect_eq(arena.get_fighters(), [player])
	expect_lt(spot(player).x, 14.0)


func test_an_unknown_kind_is_named_and_the_old_one_stays():
	var swarm := add_swarm()
	expect_error('unknown swarm "stil"; did you mean "still"?')
	swarm.swarm = &"stil"
	expect_eq([swarm.swarm, swarm.get_kind().join_time], [&"still", 5.0])
	expect_error('unknown region "moon"')
	expect_eq(add_swarm({"region": &"moon"}).get_enemy_total(), 0)


func test_a_saved_file_comes_into_play():
	var swarm := add_swarm()
	data_path(9.5)
	await until(
		func():
			OS.delay_msec(20)
			return swarm.get_radius() == 9.5
	)
	expect_eq(BattleArena.get_regions(swarm.get_parent())[0].reach, 9.5)


func test_a_save_made_on_hearing_of_the_win_has_the_reward():
	var adventure := BattleAdventure.new()
	var book := ComboBook.new()
	add_fighter(Vector2(15, 0), 0, [book, adventure])
	var swarm := add_swarm({"save_id": &"north"})
	var saves := []
	swarm.destroyed.connect(func(): saves.append(book.get_save_text()))
	win(swarm)
	book.load_save_text(saves[0])
	expect_eq([adventure.get_count(&"coin"), book.get_experience(&"sword")], [5, 40])
	expect_eq(swarm.get_state(), &"cleared")

	adventure.start_anew()
	expect(swarm.get_state() == &"waiting" and "north" not in book.get_save_text())
