extends "res://harness/adventure_case.gd"


func test_quit_and_continue_restores_everything():
	await in_both(
		func():
			var kit := {"hatchet": 1, "pike": 1, "brew": 1, "gold": 5}
			add_hero(kit, Vector2(7, -3))
			adventure.equip(&"pike")
			adventure.use_item(&"brew")
			adventure.report(&"talk")
			adventure.set_flag(&"lever", 2)
			kill(&"rabbit")
			run(4.0)
			hero.health = 33.0
			var before := [adventure.get_items(), adventure.get_objectives(), adventure.get_buffs()]
			quit_and_continue(kit)
			expect_eq(
				[adventure.get_items(), adventure.get_objectives(), adventure.get_buffs()], before
			)
			expect_eq([spot(hero), hero.health, hero.weapon], [Vector2(7, -3), 33.0, &"spear"])
			expect_eq(adventure.get_flag(&"lever"), 2)
			run(5.9)
			expect(effects.has_effect(&"rage", hero))
			run(0.2)
			expect(not effects.has_effect(&"rage", hero))
			expect_eq(spot(hero), Vector2(7, -3))
	)


func test_a_book_that_outlives_its_scenes_carries_the_adventure_between_them():
	book = add(ComboBook.new())
	var seen := []
	for place in [&"fen", &"fen", &"keep"]:
		adventure = new_adventure({"gold": 5})
		adventure.place = place
		adventure.book = book
		hero = add_fighter(Vector2.ZERO, 0, [adventure])
		seen.append([adventure.get_count(&"gold"), spot(hero).x, lost(hero)])
		adventure.add_item(&"gold")
		hero.take_hit(10.0, null)
		hero.get_parent().position.x += 4.0
		hero.get_parent().free()
	expect_eq(seen, [[5, 0.0, 0.0], [6, 4.0, 10.0], [7, 0.0, 20.0]])


func test_the_next_scene_takes_over_from_one_that_is_still_there():
	book = add(ComboBook.new())
	var both := [new_adventure(), new_adventure()]
	for it in both:
		it.book = book
		add(it)
		it.add_item(&"gold")
	both[0].free()
	expect_eq(both[1].get_count(&"gold"), 2)
	expect_has(book.get_save_text(), '"gold": 2')


func test_a_scene_with_no_adventure_keeps_it_in_the_save():
	add_hero({"gold": 9})
	book.save_progress(SAVE)
	var plain := add_player().tracker.book
	plain.load_progress(SAVE)
	plain.set_level(&"mace", 4)
	plain.save_progress(SAVE)
	adventure.add_item(&"gold")
	expect_eq(book.load_progress(SAVE), OK)
	expect_eq([adventure.get_count(&"gold"), book.get_level(&"mace")], [9, 4])


func test_an_older_save_and_a_reset_start_the_adventure_anew():
	add_hero({"gold": 9})
	var loads := record(adventure.loaded)
	var old: String = own(ComboBook.new()).get_save_text().replace("format: 3", "format: 1")
	expect_has(old, "format: 1")
	for start in [book.load_save_text.bind(old), book.reset_progress, adventure.start_anew]:
		book.set_level(&"mace", 4)
		adventure.report(&"stone")
		adventure.add_item(&"gold")
		start.call()
		expect_eq([adventure.get_count(&"gold"), adventure.is_done(&"tale")], [9, false])
	expect_eq([loads.size(), book.get_level(&"mace")], [3, 4])


func test_a_damaged_adventure_fails_the_load_and_changes_nothing():
	add_hero({"gold": 9})
	var text := book.get_save_text()
	adventure.add_item(&"gold")
	expect_error("the save is damaged")
	expect_eq(book.load_save_text(text.replace('"gold": 9', '"gold": lots')), ERR_FILE_CORRUPT)
	expect_eq(adventure.get_count(&"gold"), 10)


func test_who_is_saved_dead_goes_on_whole_from_the_save_before():
	add_hero({}, Vector2(5, 5))
	book.save_progress(SAVE)
	hero.get_parent().position = point(Vector2(20, 0))
	hero.health = 0.0
	quit_and_continue()
	expect_eq([spot(hero), lost(hero)], [Vector2(5, 5), 0.0])


func test_a_snapshot_takes_back_no_item_and_the_fighter_wears_what_is_equipped_now():
	add_hero({"hatchet": 1, "pike": 1})
	var before := arena.snapshot()
	adventure.add_item(&"coat")
	adventure.equip(&"pike")
	expect_eq(arena.restore(before), OK)
	expect_eq([hero.weapon, hero.get_stat(&"damage_taken")], [&"spear", 0.5])


func test_a_replay_earns_takes_and_spends_nothing():
	add_hero({"brew": 1})
	var rabbit := add_enemy(&"rabbit", Vector2(30, 0)).get_fighter()
	arena.start_recording()
	run(0.1)
	rabbit.take_hit(1e6, hero)
	run(0.5)
	var replay := arena.stop_recording()
	hero.get_parent().position = point(Vector2(0, 9))
	run(0.1)
	var pickup := add_pickup(Vector2.ZERO, {items = {"ore": 1}})
	expect_eq(arena.play_replay(replay), OK)
	await frames(2)
	expect(not adventure.use_item(&"brew") and adventure.add_item(&"coat"))
	run_until(func(): return not arena.is_replaying())
	expect_eq([adventure.get_count(&"gold"), pickup.is_taken()], [3, false])
	expect_eq(hero.get_stat(&"damage_taken"), 0.5)


func test_a_game_that_saves_at_every_change_hears_of_the_adventures_and_spoils_no_load():
	add_hero({}, Vector2(5, 5))
	var first := book.get_save_text()
	var saves := []
	book.progress_changed.connect(func(): saves.append(book.get_save_text()))
	hero.get_parent().position = point(Vector2(20, 0))
	adventure.add_item(&"gold")
	expect_has(saves.back(), '"gold": 1')
	book.load_save_text(first)
	expect_eq([saves.back(), spot(hero)], [first, Vector2(5, 5)])
