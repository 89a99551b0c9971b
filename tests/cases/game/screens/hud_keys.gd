extends HudCase
## The HUD and the book, with keys, directions and motions from a designer's data.

const BOOK := "res://addons/riposte_hud/combo_book_screen.tscn"
const DATA := """(format: 2, replaces: ["combos"],
	keys: [(id: "K", name: "Kick", action: "kick")],
	weapons: [(id: "sword", inputs: [
		(input: "236K", when: Air, move: "heavy"), (input: "up+L", side_on: true, move: "up_slash")])],
	combos: [(id: "odd", name: "ODD", style: "sword", finisher: "heavy",
		keys: "K down+forward+L 236H* [4]6L L+K [H] ]K[")])"""


func after_each():
	super()
	for action in [&"kick", &"kick_p2", &"boot_p2"]:
		if InputMap.has_action(action):
			InputMap.erase_action(action)


func bind(action: StringName, codes: Array):
	InputMap.add_action(action)
	for code in codes:
		InputMap.action_add_event(action, Bindings.decode(code))


func start_with_data():
	await start()
	book.catalog_path = write_file("keys.ron", DATA)
	await settle()


func test_a_hint_shows_any_key_with_its_arrows_holds_and_second_key():
	await start_with_data()
	var kick := book.get_key("K")
	fighter.tap(kick)
	await settle()
	var row: KeyRow = part("HintRows").get_child(0).get_node("%Keys")
	expect(row.is_visible_in_tree())
	expect_eq(range(7).map(row.get_key_text), ["K", "L", "H", "L", "L", "H", "K"])
	expect_eq(
		row.steps.map(StepSigns.of),
		[
			[kick],
			[Vector2(1, 1), "+", LIGHT],
			[Vector2.DOWN, Vector2(1, 1), Vector2.RIGHT, HEAVY],
			["hold", Vector2.LEFT, Vector2.RIGHT, LIGHT],
			[LIGHT, "+", kick],
			["hold", HEAVY],
			["release", kick],
		]
	)
	expect_eq(StepSigns.in_words(row.steps[2], row), "Down, Down-forward, Forward, H")
	expect(row.size.x <= KeyRow.MOST_WIDTH and row.size.y > KeyRow.CAP_SIZE * 2.0, "it wraps")
	expect(Rect2(Vector2.ZERO, SCREEN).encloses(row.get_global_rect()))


func test_prompts_follow_the_fighters_input():
	await start_with_data()
	bind(&"kick", ["key:%d" % KEY_F])
	bind(&"kick_p2", ["key:%d" % KEY_P])
	bind(&"boot_p2", ["key:%d" % KEY_O, "button:%d" % JOY_BUTTON_Y])
	var input := BattleInput.new()
	fighter.add_sibling(input)
	hud.controls = HudControls.new()
	hud.controls.shows_bindings = true
	fighter.tap(book.get_key("K"))
	await settle()
	var row: KeyRow = part("HintRows").get_child(0).get_node("%Keys")
	expect_eq(row.get_key_text(0), "F")
	input.action_suffix = "_p2"
	expect_eq(row.get_key_text(0), "P")
	input.actions = {"kick": "boot"}
	expect_eq(row.get_key_text(0), "O")
	input.device = 1
	expect_eq(row.get_key_text(0), "Y")
	input.special_actions = [&"boot"]
	expect_eq(HudControls.of(row).describe(HudKeys.special_action(0)), "Y")
	hud.controls.device_kind = HudControls.Device.KEYBOARD
	expect_eq(row.get_key_text(0), "O", "the screen's own controls come first")
	input.free()


func test_the_book_has_the_keys_and_the_weapons_inputs_for_its_view():
	await start_with_data()
	bind(&"kick", ["key:%d" % KEY_F])
	var screen: ComboBookScreen = await add_screen(BOOK)
	screen.open()
	expect_has(words(screen), "K\nKick\nF\n")
	expect_has(words(screen), "Arrows are for facing right")
	expect_eq(words(screen.get_node("%Inputs")), "Heavy\nIn the air")
	arena.view = BattleArena.VIEW_SIDE_ON
	screen.open()
	expect_eq(screen.get_node("%Inputs").get_child_count(), 2)
	expect_eq(words(screen).count("Kick"), 1)


func test_the_built_in_book_has_no_inputs_or_arrows_from_above():
	add_player()
	var screen: ComboBookScreen = await add_screen(BOOK)
	screen.open()
	expect(not screen.get_node("%Inputs").visible)
	expect("Arrows" not in words(screen))
