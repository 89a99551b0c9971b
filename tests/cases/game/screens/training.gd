extends ScreenCase
## The training yard.

var yard: Training


func _init():
	timeout_seconds = 240.0


func before_each():
	await super()
	yard = await enter("res://scenes/training/training.tscn")
	arena = yard.arena
	fighter = yard.fighter
	book = yard.book


func readout(part: String) -> String:
	return words(yard.get_node("%" + part))


func demonstrate(id: StringName) -> void:
	var made := record(HudPart.tracker_of(fighter).finisher_started)
	var landed := record(fighter.finisher_landed)
	yard.demonstrate(id)
	for step in 1200:
		if yard.demonstrator.is_playing():
			arena.advance(1.0 / 60.0)
	expect_eq(made, [[id]], HudPart.tracker_of(fighter).explain(id))
	arena.advance(1.0)
	expect_eq(landed, [[id]], "it lands")
	await frames()


func test_every_combo_is_demonstrated_with_all_the_others_known():
	yard.level = 10
	for style in book.get_styles():
		for id in book.get_combo_ids(style):
			await demonstrate(id)


func test_the_axe_combos_are_demonstrated_with_the_spear():
	yard.take_up(&"axe")
	fighter.next_weapon()
	for id in book.get_combo_ids(&"axe"):
		await demonstrate(id)
	expect_eq(fighter.weapon, &"spear")


func test_the_gamepad_sets_up_a_demonstration_and_the_save_is_untouched():
	await flick(JOY_AXIS_RIGHT_Y, -1.0)
	await pad(JOY_BUTTON_DPAD_RIGHT, 3)
	await go_to("Combo to practise")
	await pad(JOY_BUTTON_DPAD_RIGHT, 8)
	await choose("Demonstrate")
	expect_has(readout("Timeline"), "DEMONSTRATION")
	await pad(JOY_BUTTON_Y)
	await until(func(): return "SKULLCRACKER: made" in readout("Coach"))
	await until(func(): return not yard.demonstrator.is_playing())
	expect_eq([fighter.style, book.get_level(&"mace")], [&"mace", 8])
	expect_eq(readout("History").count("ON BEAT"), 2)
	expect_has(readout("Breakdown"), "×1.90")
	await pad(JOY_BUTTON_X)
	expect_eq(fighter.get_state(), &"attack", "the player has the controls again")
	await enter(FightMenus.TITLE)
	expect(not FileAccess.file_exists(Progress.path))


func test_it_says_why_a_combo_did_not_come():
	yard.goal = &"river_of_steel"
	await pad(JOY_BUTTON_X)
	expect_has(readout("Coach"), "RIVER OF STEEL: learned at level 6")
	yard.level = 6
	await seconds(2.0)
	await pad(JOY_BUTTON_X)
	await until(func(): return fighter.get_beat().get("opens_in", 1.0) < 0.0)
	await pad(JOY_BUTTON_X)
	await until(func(): return fighter.get_timeline().get("move") == &"light_two")
	await until(func(): return fighter.get_beat().get("closes_in", -1.0) < 0.0)
	await pad(JOY_BUTTON_Y)
	expect(readout("Coach").match("*RIVER OF STEEL: H was * ms late"), readout("Coach"))


func test_it_draws_the_motion_that_a_combo_lacked():
	var data := """(format: 2, replaces: ["combos"], combos: [
		(id: "surge", name: "SURGE", style: "sword", keys: "L 236H", finisher: "heavy")])"""
	book.catalog_path = write_file("surge.ron", data)
	yard.goal = &"surge"
	await pad(JOY_BUTTON_X)
	expect_has(readout("Coach"), "SURGE: Down, Down-forward, Forward, H is next")
	await until(func(): return fighter.get_beat().get("opens_in", 1.0) < 0.0)
	await pad(JOY_BUTTON_Y)
	expect_has(readout("Coach"), "SURGE: H needs a motion: Down, Down-forward, Forward, H")
	var row: KeyRow = yard.get_node("%WhyKeys")
	expect(row.is_visible_in_tree())
	expect_eq(row.steps.map(func(step): return step.text), ["236H"])


func test_slow_motion_freeze_and_frame_step():
	await flick(JOY_AXIS_RIGHT_Y, 1.0)
	var start := arena.get_time()
	await seconds(1.0)
	expect_near(arena.get_time() - start, 0.25, 0.01)
	await flick(JOY_AXIS_RIGHT_X, -1.0)
	start = arena.get_time()
	await pad(JOY_BUTTON_X)
	for step in 3:
		await flick(JOY_AXIS_RIGHT_X, 1.0)
	expect_near(arena.get_time() - start, 3.0 / 60.0)
	var bar: HudPart = yard.get_node("%Timeline")
	expect_near(bar.timeline.elapsed, 3.0 / 60.0)
	var active_ends: float = bar.timeline.windup + bar.timeline.active
	expect_near(bar.beat, Vector2(active_ends - 0.06, active_ends + 0.16))


func test_hit_shapes_reach_as_far_as_the_move():
	var mesh: Mesh = yard.get_node("%HitShapes").mesh
	yard.get_node("%Arena/Dummy").free()
	await settle()
	var at_rest: int = mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX].size()
	await pad(JOY_BUTTON_X)
	var area := fighter.get_attack_area()
	var points := Array(mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX])
	var on_rim := points.filter(
		func(at): return absf(at.distance_to(area.origin) - area.reach) < 0.1
	)
	expect_gt(points.size(), at_rest)
	expect_gt(on_rim.size(), 100)
	yard.shows_shapes = false
	await settle()
	expect_eq(mesh.get_surface_count(), 0)


func test_the_level_holds_however_much_is_earned():
	yard.level = 1
	for blow in 60:
		yard.demonstrate(&"rising_strike")
		while yard.demonstrator.is_playing():
			arena.advance(1.0 / 30.0)
	expect_eq(book.get_level(&"sword"), 1)


func test_a_recording_is_made_and_replayed_from_the_menu():
	yard.recorder.path = "user://recording_%d.replay" % get_instance_id()
	var setup: TrainingSetup = yard.find_children("*", "TrainingSetup")[0]
	var hits := record(arena.hit_resolved)
	setup.open()
	await choose("Start recording")
	expect_has(yard.get_node("%State").text, "RECORDING")
	for button in [JOY_BUTTON_X, JOY_BUTTON_X, JOY_BUTTON_Y]:
		await pad(button)
		await seconds(0.3)
	yard.take_up(&"archery")
	await seconds(1.0)
	await pad(JOY_BUTTON_X)
	await seconds(1.0)
	setup.open()
	await choose("Stop and save")
	expect_has(words(setup), "Saved as")
	var fought := hits.duplicate()
	hits.clear()
	expect_gt(fought.size(), 2)

	var ended := record(arena.replay_ended)
	await choose("Replay the recording")
	expect_has(yard.get_node("%State").text, "REPLAY")
	expect_eq([book.style, yard.get_node("%Player").model.weapon], [&"sword", &"sword"])
	await pad(JOY_BUTTON_Y)
	await until(func(): return not arena.is_replaying(), 20.0)
	expect_eq(ended, [[true]])
	var fields := ClassDB.class_get_property_list("BattleHit", true).map(func(it): return it.name)
	var read := func(emitted: Array): return fields.map(emitted[0].get)
	expect_has(fields, "damage")
	expect_eq(hits.map(read), fought.map(read))
	expect_eq(book.style, &"archery")


func test_a_damaged_recording_says_so_in_the_menu():
	yard.recorder.path = write_file("damaged.replay", "RPRE and no more")
	var setup: TrainingSetup = yard.find_children("*", "TrainingSetup")[0]
	setup.open()
	expect_error("the replay is cut short or damaged")
	await choose("Replay the recording")
	expect_has(words(setup), "This recording is damaged")
