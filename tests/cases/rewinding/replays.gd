extends RewindCase
## Recording an arena, and playing the recording on it.


func recording(steps: int) -> PackedByteArray:
	arena.start_recording()
	fight(steps)
	return arena.stop_recording()


func test_a_replay_shows_the_same_fight_even_when_the_walls_have_gone():
	await in_both(
		func():
			await add_wall(Vector2(2.2, 1.5), Vector2(0.4, 2.5))
			var wall := arena.get_child(-1)
			set_up(true)
			await frames(2)
			fight(40)
			var began := places()
			arena.start_recording()
			var fought := fight(500)
			var file := arena.stop_recording()
			expect_gt(fought.size(), 30)
			expect_lt(file.size(), 24_000)
			wall.free()
			fight(30)

			var live := arena.snapshot()
			var ended := record(arena.replay_ended)
			expect_eq(arena.play_replay(file), OK)
			expect_near(arena.get_replay().seconds, 500 * STEP)
			expect_near(places()[1][0], began[1][0])
			heard.clear()
			while arena.is_replaying():
				player.tap(D)
				arena.advance(1.0 / 144.0)
			var shown := fought.slice(0, -1).filter(func(it): return not it.has(&"dead"))
			expect_eq(heard, shown)
			expect_eq(ended, [[true]])
			expect_eq(arena.snapshot(), live)
	)


func test_a_replay_earns_nothing():
	set_up()
	var blank := book().get_save_text()
	var file := recording(300)
	expect_ne(book().get_save_text(), blank)
	book().reset_progress()
	var changes := record(book().progress_changed)
	arena.play_replay(file)
	run(6.0)
	expect_eq([arena.is_replaying(), changes, book().get_save_text()], [false, [], blank])


func test_a_fighter_that_joins_or_leaves_ends_the_replay():
	set_up()
	var file := recording(200)
	var time := arena.get_time()
	var ended := record(arena.replay_ended)
	arena.play_replay(file)
	run(0.5)
	add_dummy(Vector2(9, 9)).get_parent().free()
	arena.play_replay(file)
	run(0.5)
	enemies.pop_back().get_parent().free()
	await frames()
	expect_eq([ended, arena.get_time()], [[[false], [false]], time])
	expect_eq(arena.play_replay(file), OK, "it plays without a fighter that it had")
	run(1.0)
	expect_eq(arena.get_fighters().size(), 3)


func test_a_handler_may_free_a_fighter_in_mid_replay():
	set_up()
	var file := recording(300)
	arena.play_replay(file)
	var free_one := func(_hit): enemies.pop_back().get_parent().free()
	arena.hit_resolved.connect(free_one, CONNECT_ONE_SHOT)
	run(4.0)
	expect_eq([arena.is_replaying(), arena.get_fighters().size()], [false, 3])


func test_a_replay_of_other_data_or_other_fighters_says_so():
	set_up()
	var plain := recording(10)
	enemies[0].bestiary_path = write_file("own.ron", '(enemies: [(id: "bandit", health: 9)])')
	var with_own_data := recording(10)
	arena.free()
	_new_arena()
	set_up()
	expect_error("the replay was made with other data: missing or changed since: own.ron")
	expect_eq(arena.play_replay(with_own_data), ERR_INVALID_DATA)
	add_dummy(Vector2(9, 9)).get_parent().name = "Stranger"
	expect_error("Stranger is not in it")
	expect_eq(arena.play_replay(plain), ERR_INVALID_DATA)
	expect_eq([arena.is_replaying(), arena.stop_recording()], [false, PackedByteArray()])


func test_recording_and_replaying_exclude_each_other():
	set_up()
	var file := recording(10)
	arena.start_recording()
	expect_error("call stop_recording first")
	expect_eq(arena.play_replay(file), ERR_BUSY)
	arena.stop_recording()
	arena.play_replay(file)
	expect_error("call stop_replay first")
	arena.start_recording()
	expect_eq([arena.is_recording(), arena.is_replaying()], [false, true])


func test_a_replay_can_be_played_again_as_it_ends():
	set_up()
	var file := recording(10)
	var answers := []
	var again := func(_completed): answers.append(arena.play_replay(file))
	arena.replay_ended.connect(again, CONNECT_ONE_SHOT)
	var endings := record(arena.replay_ended)
	arena.play_replay(file)
	run(2.0)
	expect_eq([answers, endings], [[OK], [[true], [true]]])


func test_a_game_that_frees_its_dead_keeps_the_living_through_a_replay():
	set_up()
	var foe := enemies[0].get_fighter()
	var before := arena.snapshot()
	arena.start_recording()
	foe.take_hit(1e6, player)
	run(0.5)
	var file := arena.stop_recording()
	arena.restore(before)
	foe.died.connect(foe.get_body().queue_free)
	var shown := record(foe.died_in_replay)
	arena.play_replay(file)
	run(1.0)
	await frames(2)
	expect_eq([shown.size(), arena.get_fighters().size(), lost(foe)], [1, 4, 0.0])


func test_a_pooled_fighter_sits_a_replay_out_and_keeps_what_is_done_to_it():
	set_up()
	var file := recording(60)
	var pooled := add_dummy(Vector2(9, 9))
	pooled.get_body().process_mode = PROCESS_MODE_DISABLED
	expect_eq(arena.play_replay(file), OK)
	pooled.health = 12.0
	run(0.5)
	expect(arena.is_replaying())
	pooled.get_body().process_mode = PROCESS_MODE_INHERIT
	expect_eq([arena.is_replaying(), pooled.health, arena.get_fighters().size()], [false, 12.0, 5])
