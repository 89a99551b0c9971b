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
