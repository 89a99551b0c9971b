extends HudCase
## The book's page of the forms met.

const BOOK := "res://addons/riposte_hud/combo_book_screen.tscn"


func test_it_collects_the_forms_met_and_counts_the_counters():
	add_player()
	var screen: ComboBookScreen = await add_screen(BOOK)
	var captain := await add_foe(&"captain", Vector3(0, 0, -2.5))
	var form := captain.get_form(captain.get_forms()[0])
	await key(KEY_K)
	await key(KEY_LEFT)
	expect_has(words(screen), "Forms met: 0 of 44")
	expect_eq(words(screen).count(LineagePanel.BLANK), 44)
	expect_eq(words(screen).count("ULTIMATE"), 6)
	expect(form.name not in words(screen))
	await key(KEY_K)
	await order(captain, form.id)
	fighter.style = form.counter
	fighter.tap(ComboTracker.GUARD_KEY)
	await key(KEY_K)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = screen.get_node("%Tabs/FormsMet").get_global_rect().get_center()
	await _tap(click)
	expect_has(words(screen), "Forms met: 1 of 44")
	var panel := words(screen.get_node("%Forms/" + form.lineage.to_pascal_case()))
	for text in [form.name + "\nCountered ×1", form.reason, book.get_style_name(form.counter)]:
		expect_has(panel, text)
	await pad(JOY_BUTTON_DPAD_RIGHT)
	expect_eq(screen.style, book.get_styles()[0])
	expect(form.name not in words(screen))


func test_data_with_no_forms_has_no_such_page():
	add_player()
	book.catalog_path = write_file("no_forms.ron", '(format: 2, packs: ["combos"])')
	var screen: ComboBookScreen = await add_screen(BOOK)
	screen.open()
	expect_eq(book.get_forms().size(), 0)
	expect_eq(screen.get_node("%Tabs").get_child_count(), book.get_styles().size())
	await key(KEY_LEFT)
	expect_eq(screen.style, book.get_styles()[-1])


func test_turning_to_a_page_opens_a_closed_book():
	add_player()
	for turn in [
		["show_forms", [], &""], ["show_style", [&"axe"], &"axe"], ["turn_page", [-1], &""]
	]:
		var screen: ComboBookScreen = await add_screen(BOOK)
		screen.callv(turn[0], turn[1])
		expect(screen.visible and get_tree().paused, turn[0])
		screen.open()
		expect_eq(screen.style, turn[2], turn[0])
		expect_eq("then press guard once" in words(screen), turn[2].is_empty())
		screen.free()
