extends LadderCase
## A run from its gate to its end, and what is kept of it.


func type(text: String) -> void:
	for letter in text:
		var event := InputEventKey.new()
		event.keycode = letter.unicode_at(0) as Key
		event.unicode = letter.unicode_at(0)
		await _tap(event)


func test_a_seed_is_typed_or_turned():
	await open_ladder(1)
	await go_to("Seed")
	await type("9x04217")
	expect_has(words(), "Seed: 04217")
	await pad(JOY_BUTTON_A)
	await flick(JOY_AXIS_LEFT_X, 1.0)
	await pad(JOY_BUTTON_DPAD_DOWN, 5)
	expect_has(words(), "Seed: 0[9]217")
	await pad(JOY_BUTTON_B)
	await choose("Begin")
	expect_has(words(), "Seed 09217")


func test_a_won_rung_is_kept_and_earns_but_its_artifact_stays_out_of_the_save():
	await open_ladder()
	await key(KEY_ENTER)
	var taken: StringName = ladder.camp.choosers[0].offers[1].id
	await key(KEY_RIGHT)
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	follow_fight()
	expect_eq(bout.player.get_node("Artifacts").get_equipped(&"artifact"), [taken])
	book.add_experience(&"axe", 300)
	await fell_until(func(): return bout.is_decided)
	await until_screen()
	var offers := ladder.camp.choosers[0].offers.map(func(item): return item.id)
	expect(offers.size() == 3 and taken not in offers)
	await open_ladder()
	expect_eq(ladder.book.get_experience(&"axe"), 300)
	var save := FileAccess.get_file_as_string(Progress.path)
	expect(taken not in save and "adventure" not in save, save)
	await choose("Go on: rung 2 of seed 00001")
	expect_eq(ladder.run.artifacts, [[String(taken)]])
	expect_eq(ladder.camp.choosers[0].offers.map(func(item): return item.id), offers)


func test_a_fall_costs_a_life_and_leaving_costs_only_time():
	await open_at(0, 2, ["iron_heart"])
	await meet_champion()
	expect_near(fighter.health, 390.0)
	await seconds(1.0)
	await open_ladder()
	await choose("Go on")
	expect_eq([ladder.run.lives, ladder.run.seconds], [2, 1])
	for screen in ["A life is lost.", "THE RUN IS OVER"]:
		expect_eq(ladder.camp.choosers[0].offers, [], "no second artifact for a rung")
		await meet_champion()
		fighter.take_hit(10000.0, null)
		await until_screen()
		expect_has(words(), screen)
	await open_ladder(Bout.ANY_SEED)
	expect_has(words(), "Runs 1 · Won 0")
	expect_has(words(), "Seed: 00002")
	expect("Go on" not in words())


func test_the_last_rung_ends_the_run_and_only_a_better_run_is_the_record():
	await open_at(11)
	ladder.run.seconds = 600
	await meet_champion()
	fell_the_standing()
	await until_screen()
	expect_has(words(), "THE LADDER IS CLIMBED")
	expect_has(words(), "A new record.")
	await open_at(5)
	await pad(JOY_BUTTON_B)
	await choose("Begin")
	await choose("Give it up")
	await open_ladder()
	expect_has(words(), "Runs 2 · Won 1")
	expect_has(words(), "BEST RUN\n12 of 12 rungs · 10:00 · Seed 00001")
	expect_has(words(), "LATEST RUNS\n5 of 12 rungs · 0:00 · Seed 00001\n12 of 12")


func test_a_damaged_file_is_asked_about_and_its_backup_has_the_run():
	await open_at(4)
	ladder.run.climbed += 1
	ladder.records.keep(ladder.run)
	get_tree().unload_current_scene()
	var damaged := FileAccess.get_file_as_string(get_records_path()).left(-20)
	write_over(get_records_path(), damaged)
	expect_error("ladder.ron")
	await open_ladder()
	expect_has(words(), "can't be read")
	expect_eq(FileAccess.get_file_as_string(get_records_path()), damaged)
	await choose("Load the backup")
	await pad(JOY_BUTTON_A)
	expect_has(words(), "RUNG 5 OF 12")
	expect_eq(FileAccess.get_file_as_string(get_records_path() + ".kept1"), damaged)


func test_each_of_a_party_chooses_by_their_own_device_and_foes_grow():
	await open_at(3)
	for device in [SeatHands.KEYBOARD, 0, 1]:
		Seats.take(device)
	await open_ladder()
	expect("Go on" not in words(), "a lone player's run is not the party's")
	await key(KEY_ENTER)
	ladder.rungs.all[0].escort = 0
	var choosers := ladder.camp.choosers
	var wanted := [choosers[0].offers[0].id, choosers[1].offers[2].id, choosers[2].offers[1].id]
	SeatHands.tap(0, &"ui_up")
	for action in [&"ui_accept", &"ui_cancel", &"ui_down", &"ui_accept", &"ui_accept"]:
		SeatHands.tap(1, action)
	SeatHands.tap(0, &"ui_accept")
	expect_eq(ladder.fight, null, "the first player has yet to choose")
	await key(KEY_ENTER)
	await key(KEY_ENTER)
	follow_fight()
	for place in 3:
		var worn: BattleAdventure = bout.heroes.all[place].get_node("Artifacts")
		expect_eq(worn.get_equipped(&"artifact"), [wanted[place]])
	var captain := await first_foe()
	var plain: Champion = add(load(captain.scene_file_path).instantiate(), add(BattleArena.new()))
	await frames(2)
	var factor := ladder.rungs.all[0].health * (1.0 + 2 * 0.6)
	expect_near(captain.fighter.max_health, plain.fighter.max_health * factor, 0.1)
	Seats.clear()
	await open_ladder()
	expect_has(words(), "Go on: rung 4")


func test_the_camp_names_the_champion_who_won_with_no_article():
	await open_at(0)
	var foe := await meet_champion()
	var line := "A life is lost. %s felled you" % foe.brain.get_archetype_name()
	fighter.take_hit(10000.0, foe.fighter)
	await until_screen()
	expect_has(words(), line)
