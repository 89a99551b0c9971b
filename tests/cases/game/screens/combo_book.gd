extends ScreenCase
## The combo book, alone as another project would use it.

var screen: ComboBookScreen


func before_each():
	await super()
	add_player()
	screen = await add_screen("res://addons/riposte_hud/combo_book_screen.tscn")


func row(id: String) -> String:
	return words(screen.get_node("%Rows").get_node(id.to_pascal_case()))


func test_k_opens_and_closes_it_and_the_fight_waits():
	await key(KEY_K)
	expect(screen.visible and get_tree().paused)
	var time := arena.get_time()
	await frames(10)
	expect_eq(arena.get_time(), time)
	await key(KEY_K)
	expect(not screen.visible and not get_tree().paused)


func test_the_back_button_opens_it_only_with_the_left_trigger_held():
	await pad(JOY_BUTTON_BACK)
	expect(not screen.visible)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await pad(JOY_BUTTON_BACK)
	await tilt(JOY_AXIS_TRIGGER_LEFT, 0.0)
	expect(screen.visible)
	await pad(JOY_BUTTON_B)
	expect(not screen.visible)


func test_rows_give_tier_effect_and_standing():
	book.set_level(&"sword", 2)
	for time in 200:
		book.record_made(&"cross_cut")
	screen.open()
	expect_eq(row("rising_strike"), "Basic\nRISING STRIKE\nLAUNCH\n×1.00\nRANK 1")
	expect_eq(row("cross_cut"), "Basic\nCROSS CUT\nBLEED\n×1.75\nMASTERED")
	expect_has(row("sky_breaker"), "LEVEL 7")
	expect_has(row("thousand_cuts"), "SPECIALTY")
	book.specialty = &"sword"
	screen.open()
	expect_has(row("thousand_cuts"), "LEVEL 9")


func test_browsing_shows_every_combo_and_leaves_the_style_in_hand():
	screen.open()
	for style in book.get_styles():
		for id in book.get_combo_ids(style):
			expect_has(row(id), book.get_combo(id).name)
		await pad(JOY_BUTTON_DPAD_RIGHT)
	await flick(JOY_AXIS_LEFT_X, -1.0)
	expect_eq(screen.style, &"archery", "one flick of the stick turns one page")
	expect_eq(fighter.style, &"sword")


func test_it_says_what_the_pages_effects_and_each_rank_do():
	screen.open()
	var guide := words(screen.get_node("%Guide"))
	expect_has(guide, "BLEED\nDeals 60% of the hit again over time.")
	expect_has(guide, "3\nPower ×1.2. From now on, landing it gives its stamina back.")
	expect("DRAIN" not in guide, "no sword combo drains")
	expect_error("rank")
	expect_eq(book.get_rank_text(6), "")


func test_it_says_when_a_combo_must_be_pressed_off_the_beat():
	screen.open()
	expect("off the beat" not in row("rising_strike"))
	book.set_level(&"sword", 8)
	screen.open()
	expect_has(row("dash_cut"), "Press key 2 off the beat, or it is held for CRESCENT.")
	expect_has(row("rising_strike"), "Press key 3 off the beat, or RIVER OF STEEL comes instead.")
	expect_eq(screen.get_node("%Rows/DashCut").get_node("%Keys").off_beat, [1])
	book.hold_policy = ComboBook.FIRE_AND_CONTINUE
	screen.open()
	expect("off the beat" not in row("dash_cut"))


func test_it_explains_a_designers_own_combos_and_effects():
	var data := """(format: 2, replaces: ["combos"], tiers: [(id: "odd", name: "Secret")],
		effects: [(id: "chill", lasts: 2, parts: [Modify(stat: "speed", times: 0.5)])],
		combos: [
			(id: "frost", name: "FROST", style: "sword", tier: "odd", keys: "H H",
				finisher: "heavy", effect: "chill"),
			(id: "hail", name: "HAIL", style: "sword", keys: "H H L", finisher: "heavy")])"""
	book.catalog_path = write_file("frost.ron", data)
	screen.open()
	expect_eq(row("frost"), "Secret\nFROST\nChill\n×1.00\nRANK 1\nIt is always held for HAIL.")
	expect_has(words(screen), "Chill\nThe target's speed: ×0.5. Lasts 2 s.")
