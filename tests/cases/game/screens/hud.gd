extends HudCase
## The fight's HUD, under 3D and 2D bodies.


func test_hints_colour_the_keys_and_dot_the_starred_ones():
	await start()
	book.set_level(&"sword", 6)
	fighter.tap(LIGHT)
	await tap_on_beat(LIGHT)
	var rows := part("HintRows").get_children().filter(func(row): return row.visible)
	expect_eq(rows.size(), 3)
	var river: Array = rows.filter(func(row): return "RIVER OF STEEL" in words(row))
	var keys: KeyRow = river[0].get_node("%Keys")
	expect_eq([0, 1, 2].map(keys.has_dot), [false, true, true])
	var tempest: Array = rows.filter(func(row): return "TEMPEST" in words(row))
	var colors := [0, 1, 2, 3].map(tempest[0].get_node("%Keys").get_key_color)
	var gold := keys.get_theme_color(&"gold", &"Palette")
	expect_eq(colors.slice(0, 3), [gold, gold, Color.WHITE])
	expect(colors[3].s < 0.1 and colors[3].v < 0.7, "a later key is grey")
	await seconds(1.6)
	expect_eq(words(part("HintRows")), "", "the hints go with the string")


func test_hints_stand_above_on_beat_and_that_above_the_counter():
	await start()
	await add_foe(&"captain", Vector3(0, 0, -1.5))
	fighter.tap(LIGHT)
	await tap_on_beat(LIGHT)
	expect_eq(part("Timing").text, "ON BEAT")
	await until(func(): return fighter.get_hit_count() == 2)
	expect_eq(words(part("Tally")), "2\nHITS")
	var heights := ["HintRows", "Timing", "Tally"].map(
		func(each): return part(each).global_position.y
	)
	expect(heights[0] < heights[1] and heights[1] < heights[2], str(heights))


func test_a_miss_says_early_or_late():
	await start()
	fighter.tap(LIGHT)
	await until(func(): return fighter.get_beat().opens_in < 0.04)
	fighter.tap(LIGHT)
	expect_has(part("Timing").text, "ms early")
	await seconds(2.0)
	fighter.tap(LIGHT)
	await until(func(): return fighter.get_beat().get("closes_in", -1.0) < 0.0)
	await frames(2)
	fighter.tap(LIGHT)
	expect_has(part("Timing").text, "ms late")


func test_it_shows_what_a_held_finisher_waits_for():
	await start()
	book.specialty = &"sword"
	book.set_level(&"sword", 9)
	fighter.tap(LIGHT)
	for combo_key in [LIGHT, LIGHT, ComboTracker.DODGE_KEY, LIGHT]:
		await tap_on_beat(combo_key)
	expect_eq(part("Waiting").text, "DASH CUT waits for THOUSAND CUTS")


func test_notes_for_a_combo_made_learned_ranked_and_mastered():
	await start()
	fighter.tap(LIGHT)
	await tap_on_beat(LIGHT)
	await tap_on_beat(HEAVY)
	await until(func(): return words(part("Notes")) == "RISING STRIKE")
	while book.get_level(&"sword") == 1:
		book.add_experience(&"sword", 10)
	expect_has(words(part("Notes")), "NEW COMBO: CROSS CUT")
	for goal in [[2, "CROSS CUT RANK 2!"], [5, "CROSS CUT MASTERED!"]]:
		while book.get_rank(&"cross_cut") < goal[0]:
			book.record_made(&"cross_cut")
		expect_has(words(part("Notes")), goal[1])
	await seconds(5.0)
	expect_eq(words(part("Notes")), "")


func test_it_says_why_a_press_was_refused():
	await start()
	fighter.special_points = 0.0
	fighter.use_special(0)
	expect_eq(words(part("Refusal")), "Not enough special points")


func test_low_health_reddens_the_edges():
	await start()
	expect(not part("Vignette").visible)
	fighter.take_hit(fighter.max_health * 0.85, null)
	await seconds(0.5)
	expect_gt(part("Vignette").modulate.a, 0.4)
	expect_near(part("HealthGauge").get_node("Health").value, 0.15, 0.01)
	fighter.heal(fighter.max_health)
	await seconds(0.5)
	expect(not part("Vignette").visible)


func test_the_strip_and_specials_follow_the_style_and_the_device():
	await start()
	book.set_level(&"magic", 7)
	fighter.style = &"magic"
	await settle()
	var tile := part("StyleStrip").get_node("Magic")
	expect_eq(tile.theme_type_variation, &"ChosenTile")
	expect_eq(words(tile), "7\n5")
	expect_has(words(part("Specials")), fighter.get_specials()[0].name)
	await pad(JOY_BUTTON_X)
	expect_eq(words(tile), "7\nL3")


func test_a_boss_has_a_bar_and_its_form_a_card_with_a_verdict():
	await start()
	var boss := await add_foe(&"warlord", Vector3(0, 0, -3))
	expect_has(words(part("BossBar")), boss.get_phase_name())
	var form := boss.get_form(boss.get_forms()[0])
	await order(boss, form.id)
	for text in [form.name, form.reason, book.get_style_name(form.counter)]:
		expect_has(words(part("FormCards")), text)
	for answer in [[form.lineage, "WRONG STYLE"], [form.counter, "SAFE, BUT NO OPENING"]]:
		fighter.style = answer[0]
		fighter.tap(ComboTracker.GUARD_KEY)
		await until(func(): return answer[1] in words(part("FormCards")), 0.6, answer[1])
		if answer[0] == form.lineage:
			fighter.tap(ComboTracker.DODGE_KEY)
			expect_eq(words(part("Refusal")), "Recovering from a wrong answer")
			await seconds(0.3)
	boss.get_parent().free()
	await seconds(1.5)
	expect_eq(words(part("FormCards")) + words(part("BossBar")), "")


func test_a_card_asks_for_a_fresh_press_and_a_note_tells_of_a_new_form():
	await start()
	var captain := await add_foe(&"captain", Vector3(0, 0, -2.5))
	var form := captain.get_form(captain.get_forms()[0])
	fighter.style = form.counter
	fighter.press(ComboTracker.GUARD_KEY)
	await order(captain, form.id)
	expect_has(words(part("FormCards")), "Guard anew")
	expect_has(words(part("Notes")), "New form: " + form.name)
	fighter.release(ComboTracker.GUARD_KEY)
	await until(func(): return "Then guard" in words(part("FormCards")), 0.4)
	fighter.tap(ComboTracker.GUARD_KEY)
	await until(func(): return "COUNTERED!" in words(part("FormCards")), 0.4)


func test_among_many_foes_there_is_no_card_and_the_counter_is_marked():
	await start()
	var captain := await add_foe(&"captain", Vector3(0, 0, -2.5))
	for index in 6:
		await add_foe(&"bandit", Vector3(index - 3, 0, 3))
	var form := captain.get_form(captain.get_forms()[0])
	await order(captain, form.id)
	expect_eq(words(part("FormCards")), "")
	var tile := part("StyleStrip").get_node(form.counter.to_pascal_case())
	expect_eq(tile.theme_type_variation, &"UrgedTile")


func test_an_attack_from_off_screen_is_flagged_in_2d():
	var body := Node2D.new()
	body.position = Vector2(100, 360)
	await start(body)
	for place in [Vector2(300, 360), Vector2(-100, 360)]:
		var archer := await add_foe(&"archer", place)
		await order(archer, archer.get_attacks()[0])
		expect_eq(part("EdgeFlags").flags.size(), int(place.x < 0))
	expect_near(part("EdgeFlags").flags[0].direction, Vector2.LEFT)
	await seconds(3.0)
	expect_eq(part("EdgeFlags").flags, [])


func test_a_flags_ring_is_full_in_the_middle_of_the_parry_window():
	await start(Node2D.new())
	var archer := await add_foe(&"archer", Vector2(-250, 0))
	fighter.facing = Vector2.LEFT
	var hits := record(fighter.hit_taken)
	await order(archer, archer.get_attacks()[0])
	await until(func(): return part("EdgeFlags").flags[0].progress == 1.0)
	var full_at := arena.get_time()
	fighter.press(ComboTracker.GUARD_KEY)
	await until(func(): return not hits.is_empty())
	expect_eq(hits[0][0].answer, &"parried")
	expect_near(arena.get_time() - full_at, 0.1, 0.05)


func test_an_attack_from_behind_the_camera_is_flagged_below():
	await start()
	var camera: Camera3D = add(Camera3D.new())
	camera.position = Vector3(0, 2, 3)
	var archer := await add_foe(&"archer", Vector3(0, 0, 7))
	await order(archer, archer.get_attacks()[0])
	expect_near(part("EdgeFlags").flags[0].direction, Vector2.DOWN, 0.1)


func test_it_has_bars_for_the_datas_own_pools_and_names_one_that_is_short():
	await start()
	var data := """(format: 2, moves: [(id: "light_one", costs: {"rage": 50})],
		stats: [(id: "rage", base: 25, max: 100, color: (255, 0, 0)), (id: "luck", base: 7)])"""
	fighter.tracker.book.catalog_path = write_file("rage.ron", data)
	fighter.tap(ComboTracker.LIGHT_KEY)
	await settle()
	var pools := part("Vitals").get_node("Pools")
	var bar: ProgressBar = pools.get_node("Rage")
	expect_eq([bar.value, bar.get_theme_stylebox(&"fill").bg_color], [0.25, Color.RED])
	expect_ne(part("Mana").get_theme_stylebox(&"fill").bg_color, Color.RED)
	expect_eq(hud.find_child("Reason").text, "Not enough Rage")
	expect(not pools.has_node("Luck"))
	hud.shown_stats = [&"luck"]
	await settle()
	expect_eq(pools.get_node("LuckAmount").text, "7")
	fighter.tracker.book.catalog_path = ""
	await settle()
	expect_eq(pools.get_child_count(), 9)


func test_it_outlives_its_fighter_and_takes_another():
	await start()
	arena.free()
	await settle()
	add_player()
	hud.fighter = fighter
	fighter.health = 17.0
	await settle()
	expect_eq(part("HealthAmount").text, "17")


func test_the_folder_refers_to_nothing_outside_itself():
	var outside := RegEx.create_from_string(
		r"res://(?!addons/riposte_hud\b)|\b(Settings|Prompts|Progress)\.\w"
	)
	var paths := TranslationTemplate.files_under("res://addons/riposte_hud")
	for path in Array(paths).filter(
		func(each): return each.get_extension() in ["gd", "tscn", "tres"]
	):
		expect_eq(outside.search(FileAccess.get_file_as_string(path)), null, path)
