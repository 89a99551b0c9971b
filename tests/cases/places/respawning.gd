extends PlaceCase


func add_respawn(properties := {}) -> BattleRespawn:
	properties.merge({"data_path": data_path()})
	var respawn := make("BattleRespawn", properties)
	arena.add_child(respawn)
	return respawn


func die_and_return(fighter: BattleFighter) -> Vector2:
	fighter.health = 0.0
	run(2.1)
	return spot(fighter)


func test_the_fallen_leave_particles_and_no_body_and_return_at_the_checkpoint():
	await in_both(
		func():
			var respawn := BattleRespawn.new()
			var player := add_fighter(Vector2.ZERO, 0, [respawn], true)
			var ally := add_fighter(Vector2(0, 9), 0)
			var fire := add_place("BattleShrine", Vector2(4, 0), {"chosen_by_touch": true})
			var heard := story(respawn)
			walk(player, Vector2.RIGHT, 1.5)
			expect(fire.is_chosen() and respawn.get_shrine() == fire)
			ally.health = 0.0
			player.health = 0.0
			run(1.0)
			var body := player.get_body()
			expect_eq([body.visible, body.collision_layer], [false, 0])
			expect_eq(arena.get_node("Burst").global_position, body.global_position)
			expect_near(respawn.get_time_left(player), 1.0, 0.02)
			run(1.1)
			expect_eq([body.visible, body.collision_layer, lost(player)], [true, 1, 0.0])
			expect_eq([spot(player), ally.health], [Vector2(4, 0), 0.0])
			expect_eq(heard, ["shrine_changed", "burst", "respawned"])
	)


func test_a_home_is_paid_for_in_coin_or_not_at_all():
	var adventure := BattleAdventure.new()
	add_fighter(Vector2.ZERO, 0, [adventure])
	var respawn := add_respawn()
	var refusals := record(respawn.refused)
	adventure.add_item(&"coin", 25)
	expect(not respawn.buy(&"room"))
	expect_eq(adventure.get_count(&"coin"), 25)
	respawn.home_gained.connect(func(id): respawn.rent(id))
	expect(respawn.rent(&"room"))
	expect_eq([adventure.get_count(&"coin"), respawn.get_home(&"room").rent_left], [5, 40.0])
	expect_eq(refusals, [[&"room", &"cannot_afford"], [&"room", &"cannot_afford"]])
	expect_error('unknown home "palace"')
	expect(not respawn.buy(&"palace"))


func test_a_shrine_is_lost_with_its_rent_and_with_its_region():
	await in_both(
		func():
			var player := add_player()
			var respawn := add_respawn()
			var start := add_place("BattleShrine", Vector2(-5, 0), {"is_start": true})
			var shrine := add_place("BattleShrine", Vector2(-9, 0), {"home": &"room"})
			var changes := record(respawn.shrine_changed)
			var heard := story(shrine)
			expect(not shrine.choose(player) and respawn.rent(&"room") and shrine.choose(player))
			expect_eq(die_and_return(player), Vector2(-9, 0))
			run(18.0)
			expect_eq(respawn.get_point(player), point(Vector2(-5, 0)))
			expect(respawn.buy(&"room") and respawn.choose(shrine))
			var swarm := add_swarm({"region": &"vale"})
			var freed := record(respawn.region_freed)
			run(10.1)
			expect(respawn.get_region(&"vale").fallen and not respawn.choose(shrine))
			var chosen := [shrine, &"chosen"]
			expect_eq(changes, [chosen, [start, &"rent_ended"], chosen, [start, &"region_fell"]])
			expect_eq(heard, ["chosen", "abandoned", "chosen", "abandoned"])
			put(player, Vector2(15, 0))
			win(swarm)
			expect_eq(freed, [[&"vale"]])
	)


func test_homes_and_regions_rewind_with_a_snapshot_and_wait_for_a_replay():
	var player := add_player()
	var respawn := add_respawn()
	var shrine := add_place("BattleShrine", Vector2(-9, 0), {"home": &"room"})
	add_swarm({"region": &"vale"})
	await frames()
	expect(respawn.rent(&"room") and respawn.choose(shrine))
	run(5.0)
	var clocks := func():
		return [respawn.get_home(&"room").rent_left, respawn.get_region(&"vale").seconds_left]
	var before: Array = clocks.call()
	var snapshot := arena.snapshot()
	arena.start_recording()
	expect_eq(die_and_return(player), Vector2(-9, 0))
	run(16.0)
	var replay := arena.stop_recording()
	expect_eq([clocks.call(), respawn.get_shrine()], [[0.0, 0.0], null])

	expect_eq(arena.restore(snapshot), OK)
	expect_eq([clocks.call(), respawn.get_shrine()], [before, shrine])
	var ended := record(arena.replay_ended)
	expect_eq(arena.play_replay(replay), OK)
	run(3.0)
	expect_eq(spot(player), Vector2(-9, 0))
	run(15.0)
	expect_eq([ended, clocks.call()], [[], before])
	# The recording has 0.1 s left.
	run(1.1)
	expect_eq([ended, respawn.get_shrine()], [[[true]], shrine])
	expect_near(clocks.call()[0], before[0] - 1.0, 0.02)


func test_the_home_and_its_shrine_come_back_from_the_save_file():
	for is_second_run in [false, true]:
		var player := add_fighter(Vector2.ZERO, 0)
		var book: ComboBook = own(ComboBook.new())
		book.load_progress("user://homes.ron")
		var respawn := add_respawn({"book": book})
		var properties := {"home": &"room", "save_id": &"altar"}
		var shrine := add_place("BattleShrine", Vector2(-9, 0), properties)
		await frames()
		if is_second_run:
			expect_near(respawn.get_home(&"room").rent_left, 15.0, 0.01)
			expect_eq(die_and_return(player), Vector2(-9, 0))
			book.reset_progress()
			expect_eq([respawn.get_home(&"room").rent_left, respawn.get_shrine()], [0.0, null])
		else:
			respawn.rent(&"room")
			respawn.choose(shrine)
			run(5.0)
			expect_eq(book.save_progress("user://homes.ron"), OK)
		arena.free()
		_new_arena()


func test_what_is_freed_while_someone_is_away_does_no_harm():
	var player := add_player(Vector2(1, 0))
	var respawn := add_respawn()
	var shrine := add_place("BattleShrine", Vector2(4, 0))
	respawn.choose(shrine)
	respawn.burst.connect(func(_fighter): shrine.get_parent().free(), CONNECT_ONE_SHOT)
	expect_eq(die_and_return(player), Vector2(1, 0))
	var ally := add_player(Vector2(0, 5))
	ally.health = 0.0
	player.health = 0.0
	run(0.5)
	ally.get_parent().free()
	run(0.5)
	respawn.free()
	expect(player.get_body().visible)


func test_the_book_tells_of_what_is_worth_saving_and_not_of_time():
	var changes := record(add_player().tracker.book.progress_changed)
	var respawn := add_respawn()
	var pot := add_place("BattleProp", Vector2(4, 0))
	var wall := add_place("BattleProp", Vector2(4, 0), {"save_id": &"wall"})
	run(0.1)
	pot.set_on(true)
	expect_eq(changes.size(), 0)
	wall.set_on(true)
	respawn.rent(&"room")
	respawn.set_region_fallen(&"vale", true)
	run(5.0)
	expect_eq(changes.size(), 3)


func test_one_beside_a_brain_serves_that_enemy_alone_even_after_pooling():
	var player := add_player()
	var brain := EnemyBrain.new()
	var body := new_body(Vector2(50, 0), [BattleRespawn.new(), brain])
	arena.add_child(body)
	for mode in [Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_INHERIT]:
		body.process_mode = mode
		run(0.1)
	player.health = 0.0
	brain.get_fighter().health = 0.0
	run(2.1)
	expect_eq([player.health, lost(brain.get_fighter())], [0.0, 0.0])
