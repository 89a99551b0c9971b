extends PlaceCase


func test_a_swarm_goes_back_to_where_it_roamed_and_its_later_wraiths_go():
	await in_both(
		func():
			var player := add_player()
			var swarm := add_swarm({"roam_range": 5.0})
			run(0.5)
			var bytes := arena.snapshot()
			var was := spot(swarm)
			run(1.0)
			var next := spot(swarm)
			put(player, next)
			run(6.0)
			expect_eq(arena.restore(bytes), OK)
			expect_eq([swarm.get_state(), arena.get_fighters()], [&"waiting", [player]])
			expect_eq(spot(swarm), was)
			run(1.0)
			expect_eq(spot(swarm), next)
	)


func test_a_wraith_that_was_freed_since_enters_anew():
	add_player(Vector2(15, 0))
	var swarm := add_swarm()
	run(6.0)
	var wraiths := swarm.get_enemies()
	var bytes := arena.snapshot()
	win(swarm)
	wraiths[0].get_body().free()
	arena.restore(bytes)
	run(0.1)
	expect_eq([swarm.get_state(), swarm.get_enemies().map(lost)], [&"sealed", [0.0, 0.0]])
	expect_has(swarm.get_enemies(), wraiths[1])
	win(swarm)


func test_an_enemy_that_was_still_owed_comes_once():
	var properties := {"first_wave_waits": false}
	var encounter := add_place(
		"BattleEncounter", Vector2(20, 0), properties, [new_post(Vector2.ONE)]
	)
	add_player()
	encounter.start()
	var bytes := arena.snapshot()
	for wait in [0.0, 0.1]:
		run(wait)
		arena.restore(bytes)
		run(0.1)
		expect_eq([encounter.get_enemies().size(), arena.get_fighters().size()], [1, 2])


func test_a_freed_place_stays_gone_and_a_new_one_works():
	var player := add_player()
	var fire := add_place("BattleHazard", Vector2.ZERO, {"hazard": &"fire"})
	var lever := add_place("BattleProp", Vector2(9, 0))
	var bytes := arena.snapshot()
	fire.get_parent().free()
	lever.set_on(true)
	var chest := add_place("BattleProp", Vector2.ZERO, {"mode": BattleProp.MODE_USED})
	arena.restore(bytes)
	run(1.0)
	expect(player.interact() and chest.is_on() and not lever.is_on())
	expect_eq(lost(player), 0.0)


func test_a_body_is_hidden_only_while_the_snapshot_has_it_away():
	var player := add_fighter(Vector2.ZERO, 0, [BattleRespawn.new()], true)
	run(0.1)
	var alive := arena.snapshot()
	player.health = 0.0
	run(0.5)
	var away := arena.snapshot()
	arena.restore(alive)
	expect_eq([player.get_body().visible, player.get_body().collision_layer], [true, 1])
	arena.restore(away)
	expect(not player.get_body().visible)
	run(1.6)
	expect(player.get_body().visible and player.health > 0.0)


func test_a_replay_leaves_the_fight_and_the_save_as_they_were():
	var book := add_player(Vector2(15, 0)).tracker.book
	var swarm := add_swarm({"save_id": &"north"})
	run(2.0)
	arena.start_recording()
	run(1.0)
	var replay := arena.stop_recording()
	win(swarm)
	var saved := book.get_save_text()
	expect_eq(arena.play_replay(replay), OK)
	run(0.5)
	expect_eq([swarm.get_state(), book.get_save_text()], [&"joining", saved])
	run(1.0)
	expect_eq([swarm.get_state(), book.get_save_text()], [&"cleared", saved])
