extends WildsCase
## The forms of the wilds, and its book.

## What the last release saved, of a hero who had taken the axe's style to level 5.
const OLD_SAVE := """(
    format: 1,
    style: "axe",
    experience: {"axe": 900},
    mastery: {"cleaver": 45, "timberfall": 7},
)"""


func bring(kind: String) -> EnemyBrain:
	var foe: WildsFoe = load("res://scenes/wilds/foes/%s.tscn" % kind).instantiate()
	foe.position = wilds.hero.position + Vector2(2.0 * Wilds.TILE, 0.0)
	wilds.hero.add_sibling(foe)
	foe.brain.attacks_by_itself = false
	foe.brain.target = fighter
	await frames(2)
	return foe.brain


func order(brain: EnemyBrain, move: StringName) -> void:
	await until(brain.order_attack.bind(move), 10.0)
	await until(func(): return brain.get_telegraph().get("move") == move, 10.0)
	await frames(2)


func open_the_camp() -> void:
	await open(["Camp"])
	await hear_out()


func test_every_form_is_shown_and_answered_by_one_swap_at_most_and_a_guard():
	await open_the_camp()
	var counters := {}
	for kind in ["grey_mother", "deserter", "gatewarden", "cinder_king"]:
		# The smith gives his spear before the east gate opens.
		if kind == "gatewarden":
			adventure.give({items = {iron_axe = 1, hunting_spear = 1}, flags = ["met_bram"]})
			adventure.equip(&"iron_axe")
		var brain := await bring(kind)
		for move in brain.get_forms():
			var form := brain.get_form(move)
			counters.get_or_add(kind, {})[form.counter] = true
			await order(brain, move)
			expect_has(words(wilds.hud), form.name)
			expect_has(words(wilds.hud), book.get_style_name(form.counter))
			if fighter.style != form.counter:
				await key(KEY_X)
			await key(KEY_Q)
			await until(func(): return brain.get_state() == &"stagger", 5.0, form.name)
			expect_eq(fighter.health, fighter.max_health, form.name)
			if fighter.style == &"axe" and adventure.get_count(&"iron_axe") > 0:
				expect_eq(adventure.get_equipped(&"weapon"), [&"iron_axe"])
		brain.get_parent().free()
	expect_eq(counters.values().map(func(it): return it.size()), [1, 1, 1, 2])


func test_forms_are_slowed_and_spelt_out_until_two_are_countered():
	await open_the_camp()
	fighter.immortal = true
	var brain := await bring("grey_mother")
	expect_eq(brain.get_forms(), [&"hunger_before_dawn"], "the one that a wolf has a clip for")
	await until(func(): return "Answer the form" in words(wilds), 10.0)
	var slowed := []
	for is_answered in [false, true, true, true]:
		await order(brain, brain.get_forms()[0])
		slowed.append(arena.time_scale < 0.5)
		if is_answered:
			await key(KEY_Q)
		await until(func(): return brain.get_state() != &"telegraph", 10.0)
		await frames(2)
		expect_eq(arena.time_scale, 1.0)
		fighter.revive()
	expect_eq(slowed, [true, true, true, false])


func test_the_book_opens_on_its_key_and_has_only_what_can_be_made_here():
	await open_the_camp()
	await key(KEY_K)
	var screen: ComboBookScreen = wilds.get_node("%Menus/%ComboBookScreen")
	expect(screen.visible and get_tree().paused)
	var pages := []
	for turn in 3:
		pages.append(screen.style)
		for absent in ["Sword", "Magic", "TIMBERFALL", "WORLD SPLITTER"]:
			expect(absent not in words(screen), absent)
		await key(KEY_RIGHT)
	expect_eq(pages, [&"axe", &"spear", &"axe"])
	await key(KEY_K)
	expect(not screen.visible and not get_tree().paused)
	for style in book.get_styles():
		book.set_level(style, 10)
		for id in book.get_combo_ids(style):
			expect(book.knows(id) and "J" not in book.get_combo(id).keys, id)


func test_three_hints_are_shown():
	await open_the_camp()
	book.set_level(&"axe", 5)
	await pad(JOY_BUTTON_X)
	for combo in ["CLEAVER", "HEWING ARC", "REAVER SPIN"]:
		expect_has(words(wilds.hud.get_node("%HintRows")), combo)


func test_an_old_save_has_its_level_with_the_spear_too_and_only_once():
	write_over(Progress.path.get_base_dir().path_join(Wilds.SAVE_SLOT), OLD_SAVE)
	for visit in 2:
		await open(["Camp"])
		expect_eq([book.get_experience(&"axe"), book.get_experience(&"spear")], [900, 900])
		expect_eq(book.get_mastery(&"cleaver"), 45)
		expect_has(book.get_save_text(), "timberfall")
		Progress.save()
