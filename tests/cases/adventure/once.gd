extends "res://harness/adventure_case.gd"
## What is given once is given once, and progress on disk is never lost.

const FOREST := """[gd_scene format=3]
[node name="Forest" type="Node3D"]
[node name="Chest" type="Node3D" parent="."]
[node name="Pickup" type="BattlePickup" parent="Chest"]
items = {"gold": 10}
[node name="Well" type="Node3D" parent="."]
position = Vector3(0, 0, 9)
[node name="Shrine" type="BattleShrine" parent="Well"]
"""


func _forest(title: String, at := Vector3.ZERO) -> Node:
	var level: Node = load(write_file("forest.tscn", FOREST)).instantiate()
	level.name = title
	arena.add_child(level)
	level.position = at
	return level


func test_a_level_pays_once_under_any_name_and_a_copy_elsewhere_has_its_own():
	add_hero()
	for title in ["Forest", "Forest", "Woods"]:
		var level := _forest(title)
		await frames(3)
		level.queue_free()
	expect_eq(adventure.get_count(&"gold"), 10)
	hero.get_body().position.x = 40.0
	for title in ["Room", "Another"]:
		var level := _forest(title, Vector3(40, 0, 0))
		await frames(3)
		level.free()
	expect_eq(adventure.get_count(&"gold"), 20)


func test_a_room_that_is_streamed_out_as_its_level_starts_pays_once():
	add_hero()
	for visit in 2:
		var level := _forest("Forest")
		var chest := level.get_node("Chest")
		level.remove_child(chest)
		await frames(2)
		level.add_child(chest)
		await frames(3)
		level.free()
	expect_eq(adventure.get_count(&"gold"), 10)


func test_a_save_that_knew_a_pickup_by_its_path_from_the_window_has_it_taken():
	add_hero()
	adventure.give({}, "user://forest.tscn:%s/@Node3D@7/Chest/Pickup" % arena.get_path())
	var level := _forest("Forest")
	await frames(3)
	expect_eq([adventure.get_count(&"gold"), level.get_node("Chest").visible], [0, false])


func test_a_chosen_shrine_is_known_under_another_name_of_its_level():
	add_hero()
	arena.add_child(BattleRespawn.new())
	var level := _forest("Forest")
	await frames(2)
	level.get_node("Well/Shrine").choose(hero)
	level.free()
	expect(_forest("Woods").get_node("Well/Shrine").is_chosen())


func test_a_fight_or_a_lever_that_a_restore_takes_back_pays_and_reports_once():
	add_hero()
	var fight := BattleEncounter.new()
	fight.reward_items = {"gold": 7}
	var lever := BattleProp.new()
	lever.save_id = &"lever"
	var site := new_body(Vector2.ZERO, [fight, lever, new_body(Vector2(3, 0), [EnemyBrain.new()])])
	arena.add_child(site)
	var rewards := record(fight.rewarded)
	var wins := record(fight.cleared)
	run(0.1)
	var bytes := arena.snapshot()
	for attempt in 3:
		fight.get_enemies()[0].health = 0.0
		lever.set_on(true)
		run(0.1)
		arena.restore(bytes)
	expect_eq([wins.size(), rewards.size()], [3, 1])
	expect_eq([adventure.get_count(&"gold"), adventure.get_flag(&"lever")], [7, 1])


## `set_up` runs in the level's `_ready`, before it loads.
func _launch(path: String, set_up: Callable, waits: bool) -> Node:
	adventure = new_adventure({"hatchet": 1, "gold": 5})
	book = ComboBook.new()
	var level := new_body(Vector2.ZERO, [BattleFighter.new(), book, adventure])
	book.progress_changed.connect(book.save_progress.bind(path))
	level.ready.connect(
		func():
			set_up.call()
			await frames(3 if waits else 0)
			book.load_progress(path)
	)
	arena.add_child(level)
	await frames(5)
	return level


func test_an_autosave_never_takes_the_slot_from_the_load_that_starts_the_game():
	var set_ups := [
		[func(): pass, false],
		[func(): pass, true],
		[func(): book.specialty = &"axe", false],
		[func(): adventure.add_item(&"ore"), false],
	]
	for index in set_ups.size():
		var path := "user://auto%d/save.ron" % index
		for launch in 3:
			var level := await _launch(path, set_ups[index][0], set_ups[index][1])
			expect_eq(book.get_experience(&"mace"), 600 * launch, "set-up %d" % index)
			book.add_experience(&"mace", 600)
			await frames(2)
			level.free()
		expect_eq(DirAccess.get_files_at(path.get_base_dir()), ["save.ron", "save.ron.bak"])


func test_a_new_game_takes_the_slot_and_the_old_one_stays_on_disk():
	add_hero()
	book.add_experience(&"mace", 600)
	book.save_progress(SAVE)
	var fresh: ComboBook = own(ComboBook.new())
	for save in 3:
		fresh.add_experience(&"axe", 1)
		expect_eq(fresh.save_progress(SAVE), OK)
	book.load_progress(SAVE)
	expect_eq([book.get_experience(&"axe"), book.get_experience(&"mace")], [3, 0])
	book.load_progress(SAVE + ".replaced1")
	expect_eq(book.get_experience(&"mace"), 600)


func test_a_load_or_any_progress_during_a_replay_stays():
	add_hero()
	var lever := BattleProp.new()
	lever.save_id = &"lever"
	arena.add_child(new_body(Vector2(9, 0), [lever]))
	run(0.1)
	book.add_experience(&"sword", 600)
	adventure.add_item(&"gold", 900)
	lever.set_on(true)
	var text := book.get_save_text()
	book.reset_progress()
	arena.start_recording()
	run(1.0)
	var replay := arena.stop_recording()
	arena.play_replay(replay)
	run(0.2)
	expect_eq([book.load_save_text(text), arena.is_replaying()], [OK, false])
	arena.play_replay(replay)
	book.add_experience(&"sword", 1)
	run(2.0)
	expect_eq([book.get_experience(&"sword"), adventure.get_count(&"gold")], [601, 900])
	expect(lever.is_on())


func _camp(items: Dictionary) -> BattleEncounter:
	var fight := BattleEncounter.new()
	fight.save_id = &"camp"
	fight.reward_items = items
	arena.add_child(new_body(Vector2.ZERO, [fight, new_body(Vector2(2, 0), [EnemyBrain.new()])]))
	run(0.2)
	return fight


func test_a_victory_is_paid_though_the_last_death_takes_the_level_away():
	for goes in ["free", "remove"]:
		add_hero()
		var saved: ComboBook = add(ComboBook.new())
		adventure.book = saved
		var fight := _camp({"gold": 7})
		var foe := fight.get_enemies()[0]
		var leave := func():
			for body in [hero.get_body(), fight.get_parent()]:
				arena.remove_child(body)
				if goes == "free":
					body.free()
				else:
					body.queue_free()
		foe.died.connect(leave)
		foe.health = 1.0
		var toward = foe.get_body().global_position
		hero.facing = Vector2(toward.x, toward.z)
		hero.tap(ComboTracker.LIGHT_KEY)
		run(1.0)
		await frames()
		add_hero()
		adventure.book = saved
		expect_eq([adventure.get_count(&"gold"), adventure.has_flag(&"camp")], [7, true])
		hero.get_body().free()


func test_an_unknown_item_in_a_reward_loses_only_itself():
	add_hero()
	expect_error("irom")
	_camp({"irom": 1, "gold": 7}).get_enemies()[0].take_hit(1e6, hero)
	run(0.2)
	expect_eq(adventure.get_count(&"gold"), 7)


func test_enemies_that_are_freed_before_a_fight_or_after_a_defeat_are_not_beaten():
	add_hero({}, Vector2(50, 0))
	var fight := _camp({"gold": 7})
	fight.get_enemies()[0].get_body().free()
	hero.get_body().position.x = 0.0
	run(0.5)
	expect_eq([fight.get_state(), fight.get_enemies().size()], [&"fighting", 1])
	var failures := record(fight.failed)
	hero.take_hit(1e6, null)
	fight.get_enemies()[0].get_body().free()
	run(0.5)
	expect_eq([adventure.get_count(&"gold"), failures.size()], [0, 1])


func test_a_room_that_slides_in_from_any_side_pays_once():
	add_hero()
	for side in [90.0, -90.0, 0.0]:
		var level := _forest("Forest", Vector3(side, 0, 0))
		await frames(3)
		level.position.x = 0.0
		await frames(3)
		level.free()
	expect_eq(adventure.get_count(&"gold"), 10)


func test_a_new_game_does_not_go_on_from_where_the_old_one_stood():
	for reset in [func(): book.reset_progress(), func(): adventure.start_anew()]:
		add_hero()
		hero.get_body().position.x = 30.0
		hero.health = 10.0
		await frames(2)
		reset.call()
		quit_and_continue()
		await frames(2)
		expect_eq([hero.get_body().position.x, hero.health], [0.0, hero.max_health])
		reset.call()
		hero.get_body().position.x = 12.0
		quit_and_continue()
		expect_eq(hero.get_body().position.x, 12.0)
		hero.get_body().free()


func test_an_adventure_that_plays_on_takes_its_book_back():
	var saved: ComboBook = add(ComboBook.new())
	var both := [new_adventure(), new_adventure()]
	for each in both:
		each.book = saved
	add(both[0])
	both[0].process_mode = Node.PROCESS_MODE_DISABLED
	add(both[1])
	both[1].add_item(&"gold", 5)
	both[1].queue_free()
	both[0].process_mode = Node.PROCESS_MODE_INHERIT
	await frames(2)
	both[0].add_item(&"gold", 2)
	expect_has(saved.get_save_text(), '"gold": 7')


func _level_with_player(title: String, saved: ComboBook, spawns: bool) -> Node:
	var player := '[gd_scene format=3]\n[node name="Player" type="Node3D"]\n'
	player += '[node name="Bag" type="BattleAdventure" parent="."]\n'
	var text := '[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n'
	text = text % write_file("player.tscn", player) + '[node name="Level" type="Node3D"]\n'
	if not spawns:
		text += '[node name="Player" parent="." instance=ExtResource("1")]\n'
	var level: Node = load(write_file("%s_%s.tscn" % [title, spawns], text)).instantiate()
	if spawns:
		level.add_child(load("user://player.tscn").instantiate())
	level.get_node("Player/Bag").book = saved
	arena.add_child(level)
	return level


func test_a_position_is_for_its_own_level_and_a_reload_starts_that_over():
	for spawns in [false, true]:
		var saved: ComboBook = add(ComboBook.new())
		var level := _level_with_player("town", saved, spawns)
		for visit in [["town", 0, 0.0], ["town", 5, 9.0], ["cave", 5, 0.0]]:
			level.get_node("Player").position.x = 9.0
			level.free()
			expect_has(saved.get_save_text(), "town_%s.tscn" % spawns)
			for frame in visit[1]:
				await get_tree().process_frame
			level = _level_with_player(visit[0], saved, spawns)
			await frames(2)
			expect_eq(level.get_node("Player").position.x, visit[2], str(visit))
		level.free()
