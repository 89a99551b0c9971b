extends RewindCase
## BattleArena.snapshot and restore.


func test_a_restored_fight_goes_the_same_way_again():
	await in_both(
		func():
			set_up()
			for enemy in enemies:
				enemy.get_fighter().immortal = true
			fight(130)
			effects.apply(&"bleed", player, enemies[2].get_fighter(), 40.0)
			var there := [places(), player.tracker.get_keys(), arena.get_time()]
			var snapshot := arena.snapshot()
			var first := fight(900)
			var last := arena.snapshot()
			expect_gt(first.size(), 30)

			var restored := record(arena.restored)
			heard.clear()
			expect_eq(arena.restore(snapshot), OK)
			expect_eq([restored.size(), heard], [1, []])
			expect_eq([places(), player.tracker.get_keys(), arena.get_time()], there)
			expect_eq(arena.snapshot(), snapshot)
			expect_eq(fight(900), first)
			expect_eq(arena.snapshot(), last)
	)


func test_a_scale_that_rounds_does_not_disturb_a_rerun():
	flat = true
	arena.pixels_per_meter = 47.3
	set_up()
	for attempt in 20:
		var snapshot := arena.snapshot()
		fight(25)
		var last := arena.snapshot()
		arena.restore(snapshot)
		fight(25)
		expect_eq(arena.snapshot(), last)


func test_a_jump_is_restored_in_mid_air():
	set_up(true)
	player.tap(J)
	run(0.2)
	var snapshot := arena.snapshot()
	var above: Vector3 = player.get_parent().global_position
	run(1.0)
	arena.restore(snapshot)
	expect_gt(above.y, 0.5)
	expect_eq(player.get_parent().global_position, above)
	run(1.0)
	expect_near(player.get_parent().global_position.y, 0.0)


func test_the_book_and_the_dead_go_back_too():
	set_up()
	var bandit := enemies[0].get_fighter()
	var before := book().get_save_text()
	var snapshot := arena.snapshot()
	fight(200)
	bandit.take_hit(1000.0, player)
	player.style = &"mace"
	player.max_health = 5.0
	expect_ne(book().get_save_text(), before)
	arena.restore(snapshot)
	expect_eq(book().get_save_text(), before)
	expect_eq([bandit.is_alive(), player.weapon], [true, &"sword"])
	player.armor = 0.5
	expect_gt(player.max_health, 5.0, "a later setting does not bring the lost one back")


func test_a_trackers_own_string_is_covered():
	var tracker := ComboTracker.new()
	arena.add_child(new_body(Vector2.ZERO, [ComboBook.new(), tracker]))
	tracker.press(L)
	tracker.press(L)
	var snapshot := arena.snapshot()
	run(3.0)
	expect_eq(tracker.get_keys(), "")
	arena.restore(snapshot)
	expect_eq(tracker.press(H), &"rising_strike")


func test_nodes_freed_since_stay_gone_and_nodes_added_since_stay():
	await in_both(
		func():
			set_up()
			fight(60)
			var snapshot := arena.snapshot()
			var boar := enemies[2].get_fighter()
			var boar_was := [boar.health, spot(boar)]
			enemies.pop_at(1).get_parent().free()
			var newcomer := add_dummy(Vector2(-9, 9))
			newcomer.take_hit(77.0, null)
			# Pooled and brought back, it has another handle.
			var body := boar.get_parent()
			arena.remove_child(body)
			arena.add_child(body)
			boar.take_hit(50.0, null)
			for again in 2:
				expect_eq(arena.restore(snapshot), OK)
				expect_eq(arena.get_fighters().size(), 4)
				expect_eq([boar.health, spot(boar)], boar_was)
				expect_eq([lost(newcomer), spot(newcomer)], [77.0, Vector2(-9, 9)])
				expect_gt(fight(120).size(), 3)
	)


func test_an_arena_with_the_same_nodes_goes_on_from_anothers_snapshot():
	set_up()
	fight(100)
	var snapshot := arena.snapshot()
	var first := fight(200)
	arena.free()
	_new_arena()
	# These take other handles.
	add_dummy(Vector2.ZERO).get_parent().free()
	set_up()
	expect_eq(arena.restore(snapshot), OK)
	expect_eq(fight(200), first)


func test_a_target_that_is_no_fighter_is_still_pursued():
	var brain := add_enemy(&"bandit", Vector2(6, 0))
	var post := new_body(Vector2.ZERO, [])
	arena.add_child(post)
	brain.target = post
	run(0.3)
	var snapshot := arena.snapshot()
	var hits := timed(brain.attack_hit)
	run(4.0)
	var first := hits.duplicate()
	hits.clear()
	arena.restore(snapshot)
	run(4.0)
	expect_gt(first.size(), 0)
	expect_eq(hits, first)


func test_cut_and_foreign_snapshots_are_refused_and_change_nothing():
	add_dummy(Vector2.ZERO).get_parent().name = "Stranger"
	var foreign := arena.snapshot()
	arena.get_node("Stranger").free()
	set_up()
	var whole := arena.snapshot()
	fight(60)
	var now := arena.snapshot()
	var restored := record(arena.restored)
	for refused in [
		[PackedByteArray(), ERR_FILE_UNRECOGNIZED, "this is not a Riposte snapshot"],
		[var_to_bytes({"a": 1}), ERR_FILE_UNRECOGNIZED, "this is not a Riposte snapshot"],
		[whole.slice(0, -1), ERR_FILE_CORRUPT, "the snapshot is cut short or damaged"],
		[foreign, ERR_INVALID_DATA, "none of its fighters is in this arena"],
	]:
		expect_error(refused[2])
		expect_eq(arena.restore(refused[0]), refused[1])
		expect_eq(arena.snapshot(), now)
	expect_eq(restored, [])


func test_a_restore_waits_for_the_end_of_a_step():
	set_up()
	var snapshot := arena.snapshot()
	var results := []
	var rewind := func(_it): results.append(arena.restore(snapshot))
	enemies[0].state_changed.connect(rewind, CONNECT_ONE_SHOT)
	arena.stepped.connect(rewind, CONNECT_ONE_SHOT)
	expect_error("in the middle of a step")
	arena.advance(0.5)
	expect_eq([results, arena.get_time()], [[ERR_BUSY, OK], 0.0])


func test_a_rerun_is_exact_under_a_turned_and_scaled_parent():
	await in_both(
		func():
			for solid in [false, true]:
				var room: Node = Node2D.new() if flat else Node3D.new()
				room.position = point(Vector2(13.37, 7.1))
				room.rotation = 0.3 if flat else Vector3(0, 0.3, 0)
				room.scale *= 1.0 if solid else 1.1
				arena.add_child(room)
				set_up(solid)
				for fighter in arena.get_fighters():
					fighter.get_body().reparent(room, false)
					# The engine keeps its own idea of where bodies are until its next frame.
					fighter.get_body().set("collision_layer", 0)
				for part in 12:
					var bytes := arena.snapshot()
					var first := fight(120)
					arena.restore(bytes)
					expect_eq(fight(120), first)
				room.free()
	)
