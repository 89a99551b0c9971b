extends RewindCase
## Replays of fighters that came in mid-recording.


func _bandit_scene() -> PackedScene:
	var body := add_enemy(&"bandit", Vector2(3, 0)).get_parent()
	for part in body.get_children():
		part.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	var path := "res://latecomer_%s.tscn" % player.get_body().get_class()
	scene.take_over_path(path)
	return scene


## How many blows the player takes in a replay, and each number of bodies that it shows.
func _watch(file: PackedByteArray) -> Array:
	var counts := {}
	var hits := record(player.hit_taken)
	expect_eq(arena.play_replay(file), OK)
	while arena.is_replaying():
		run(0.1)
		await frames()
		if arena.is_replaying():
			var bodies := arena.get_fighters().map(func(it): return it.get_body())
			counts[bodies.filter(func(it): return it.visible).size()] = true
	await frames(2)
	return [hits.size(), counts.keys()]


func test_one_who_was_spawned_is_shown_whether_or_not_it_is_still_there():
	await in_both(
		func():
			player = add_player()
			player.immortal = true
			var scene := _bandit_scene()
			var hits := record(player.hit_taken)
			arena.start_recording()
			run(1.0)
			var bandit := scene.instantiate()
			arena.add_child(bandit)
			run(5.0)
			var fought := hits.size()
			var file := arena.stop_recording()
			expect_gt(fought, 0)
			expect_eq(await _watch(file), [fought, [1, 2]])
			expect(bandit.visible)
			bandit.free()
			expect_eq(await _watch(file), [fought, [1, 2]])
			expect_eq(arena.get_fighters(), [player], "the one that was made for it has gone")
	)


func test_a_later_wave_is_shown_after_its_enemies_have_been_freed():
	await in_both(
		func():
			player = add_player()
			player.immortal = true
			var encounter := BattleEncounter.new()
			encounter.first_wave_waits = false
			encounter.starts_by_itself = false
			encounter.wave_scenes = [_bandit_scene()]
			arena.add_child(new_body(Vector2.ZERO, [encounter]))
			await frames(2)
			var hits := record(player.hit_taken)
			arena.start_recording()
			run(1.0)
			encounter.start()
			await frames(2)
			run(5.0)
			var fought := hits.size()
			var file := arena.stop_recording()
			expect_gt(fought, 0)
			encounter.reset()
			await frames(3)
			run(0.1)
			expect_eq(arena.get_fighters(), [player])
			expect_eq(await _watch(file), [fought, [1, 2]])
			expect_eq([arena.get_fighters(), encounter.get_state()], [[player], &"waiting"])
	)
