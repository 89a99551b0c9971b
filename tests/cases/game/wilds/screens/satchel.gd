extends OutfitCase
## The satchel's pages and the panels of text, by keyboard, gamepad and mouse.


func details() -> String:
	return words(screens.get_node("%Details"))


func test_it_opens_turns_its_pages_and_closes():
	await key(KEY_TAB)
	expect(get_tree().paused)
	var seen := []
	for turn in 5:
		seen.append(String(screens.page.name))
		expect(focused() and screens.page.is_ancestor_of(focused()), seen[-1])
		await key(KEY_E)
	expect_eq(seen, ["Inventory", "Crafting", "Skills", "Journal", "Achievements"])
	await pad(JOY_BUTTON_LEFT_SHOULDER)
	expect_eq(screens.page.name, &"Achievements")
	await pad(JOY_BUTTON_B)
	expect(not get_tree().paused and not screens.is_open())
	await key(KEY_J)
	expect_eq(screens.page.name, &"Journal")
	await key(KEY_TAB)
	expect(not get_tree().paused)


func test_the_walking_keys_move_the_focus():
	adventure.add_item(&"wood")
	await key(KEY_TAB)
	await key(KEY_D)
	expect_eq(focused().entry.id, &"wood")
	await key(KEY_LEFT)
	expect_eq(focused().entry.id, &"wood_axe")
	await key(KEY_E)
	var above := focused().global_position
	await key(KEY_S)
	expect_gt(focused().global_position.y, above.y)


func test_gear_is_equipped_and_a_potion_drunk():
	adventure.give({"items": {&"hunting_spear": 1, &"health_potion": 2}})
	await pad(JOY_BUTTON_BACK)
	await reach(&"hunting_spear")
	await pad(JOY_BUTTON_A)
	expect_eq(fighter.weapon, &"spear")
	await reach(&"health_potion")
	await pad(JOY_BUTTON_A)
	expect_has(details(), adventure.get_refusal_text(&"full_health"))
	fighter.health = 50.0
	await pad(JOY_BUTTON_A)
	expect_eq(adventure.get_count(&"health_potion"), 1)
	expect_gt(fighter.health, 50.0)


func test_dropping_asks_first():
	adventure.add_item(&"wood", 5)
	await pad(JOY_BUTTON_BACK)
	await reach(&"wood")
	await pad(JOY_BUTTON_Y)
	await pad(JOY_BUTTON_B)
	expect_eq(adventure.get_count(&"wood"), 5)
	expect(screens.is_open())
	await key(KEY_DELETE)
	await choose("Drop all")
	expect_eq(adventure.get_count(&"wood"), 0)
	expect(get_tree().paused and screens.page.is_ancestor_of(focused()))


func test_an_artifact_is_a_secret_until_it_is_found():
	screens.open(&"inventory")
	await settle()
	await reach(&"storm_bead")
	expect(not "Storm Bead" in details())
	await pad(JOY_BUTTON_A)
	adventure.add_item(&"storm_bead")
	expect_has(details(), "Storm Bead")
	await pad(JOY_BUTTON_A)
	expect_eq(adventure.get_equipped(&"artifact").size(), 0)


func test_a_recipe_is_made_until_the_materials_run_out():
	adventure.add_item(&"herb", 3)
	screens.open(&"crafting")
	await settle()
	await reach(&"health_potion")
	expect_has(details(), "3 / 2")
	await pad(JOY_BUTTON_A, 2)
	expect_eq([adventure.get_count(&"health_potion"), adventure.get_count(&"herb")], [1, 1])
	expect_has(details(), adventure.get_refusal_text(&"materials"))


func test_a_shop_comes_first_and_takes_a_click():
	adventure.add_item(&"coin", 6)
	adventure.station = &"shop"
	screens.open(&"crafting")
	await settle()
	expect_has(details(), "Buy")
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = focused().get_global_rect().get_center()
	await _tap(click)
	expect_eq([adventure.get_count(&"herb"), adventure.get_count(&"coin")], [1, 1])


func test_every_skill_can_be_reached_and_learned():
	screens.open(&"skills")
	await settle()
	await key(KEY_ENTER)
	expect_has(details(), adventure.get_refusal_text(&"experience"))
	adventure.give({"experience": 5000})
	var skills := adventure.get_skills()
	skills.sort_custom(func(a, b): return a.depth < b.depth)
	for skill in skills:
		await reach(skill.id)
		await pad(JOY_BUTTON_A)
		expect(adventure.has_skill(skill.id), skill.id)


func test_the_journal_keeps_what_is_to_come_and_rereads_lore():
	adventure.report(&"track")
	await key(KEY_J)
	expect_has(details(), "Find the tracks\n1 / 2")
	expect(not "Face the beast" in words() and not "An Old Tale" in words())
	adventure.report(&"tale")
	await settle()
	await reach(&"tale")
	expect_has(details(), "Once there was snow.")


func test_an_achievement_unlocks_a_cloak():
	adventure.report(&"step")
	screens.open(&"achievements")
	await settle()
	expect_has(details(), "1 / 3")
	await reach(&"crimson")
	expect_has(details(), "Not unlocked")
	adventure.report(&"step", 2)
	await pad(JOY_BUTTON_A)
	expect_has(adventure.get_equipped(&"cosmetic"), &"crimson")
	expect_eq(screens.page.get_node("%Model").outfit, &"crimson")


func test_a_talk_goes_page_by_page():
	var ends := record(screens.finished)
	screens.talk("Elder", ["A long first page. ".repeat(6), "Go."], &"elder")
	await key(KEY_E)
	expect_has(words(), "A long first page.")
	await pad(JOY_BUTTON_A)
	expect_has(words(), "Go.")
	expect(get_tree().paused and ends.is_empty())
	await key(KEY_E)
	expect(not get_tree().paused)
	screens.read("Sign", "Keep out.")
	expect_has(words(), "Keep out.")
	await key(KEY_ESCAPE)
	expect_eq(ends.size(), 2)


func test_every_page_fits_with_everything_carried():
	for item in adventure.get_all_items():
		adventure.add_item(item.id)
	for page in [&"inventory", &"crafting", &"skills", &"journal", &"achievements"]:
		screens.open(page)
		await settle()
		var room: Rect2 = screens.page.get_global_rect().grow(1.0)
		expect(room.encloses(screens.page.get_child(0).get_global_rect()), page)
		expect(Rect2(Vector2.ZERO, SCREEN).encloses(room), page)
