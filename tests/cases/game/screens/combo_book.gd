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
