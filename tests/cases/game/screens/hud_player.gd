extends HudCase
## The HUD shows what this fighter and this player have, wherever the fighter goes.

const WHIP := """(format: 2, packs: [],
	stats: [(id: "mana", name: "Focus", color: (0, 255, 255))],
	styles: [(id: "whip", name: "Whip", weapons: ["whip"]),
		(id: "net", name: "Net", weapons: ["net"])],
	weapons: [(id: "whip", chain: ["lash"], heavy: "lash"),
		(id: "net", chain: ["cast"], heavy: "cast")],
	moves: [(id: "lash", damage: 5), (id: "cast", mana: 5)],
	effects: [(id: "venom", name: "VENOM", harmful: true, lasts: 1, max_stacks: 5)])"""


func start_with_whip() -> void:
	await start()
	book.catalog_path = write_file("whip.ron", WHIP)
	fighter.style = &"whip"
	await settle()


func after_each():
	for action in [&"crack", &"guard_p2"]:
		if InputMap.has_action(action):
			InputMap.erase_action(action)
	super()


func bind(action: StringName, code: String) -> void:
	InputMap.add_action(action)
	InputMap.action_add_event(action, Bindings.decode(code))


func test_mana_shows_only_with_a_style_that_spends_it():
	await start()
	expect_eq(words(part("Vitals")), "HEALTH\n300\nSTAMINA\n100")
	fighter.style = &"magic"
	await settle()
	expect_has(words(part("Vitals")), "MANA")
	fighter.style = &"axe"
	await settle()
	expect(not part("Mana").visible)
	hud.shown_stats = [&"mana"]
	await settle()
	expect(part("Mana").visible)


func test_a_designers_fighter_has_only_its_own_things():
	await start_with_whip()
	expect_eq(
		words(hud).strip_edges().split("\n", false).slice(0, 4),
		PackedStringArray(["HEALTH", "300", "Whip", "1"])
	)
	expect(not part("Specials").visible)
	fighter.tap(ComboTracker.DODGE_KEY)
	await settle()
	expect(part("Stamina").visible, "a roll has spent some")
	fighter.style = &"net"
	await settle()
	expect_has(words(part("Vitals")), "FOCUS")
	expect_eq(part("Mana").get_theme_stylebox(&"fill").bg_color, Color.CYAN)
	expect_eq(words(part("StyleStrip")), "Whip\n1\nNet\n1")


func test_the_theme_gives_a_style_its_picture():
	await start_with_whip()
	var own := Theme.new()
	own.set_icon(&"whip", &"StyleGlyphs", PlaceholderTexture2D.new())
	hud.theme = own
	await settle()
	expect_eq(
		part("StyleStrip").get_node("Whip").get_node("%Glyph").texture,
		own.get_icon(&"whip", &"StyleGlyphs")
	)
	expect_eq(words(part("StyleStrip")), "1")


func test_effects_show_with_their_stacks_through_a_pause_and_a_restore():
	await start_with_whip()
	var effects: BattleEffects = add(BattleEffects.new(), arena)
	for stack in 3:
		effects.apply(&"venom", null, fighter, 0.0)
	var poisoned := arena.snapshot()
	arena.paused = true
	await seconds(1.2)
	expect_eq(words(part("Effects")), "VENOM ×3")
	arena.paused = false
	await seconds(1.2)
	expect_eq(words(part("Effects")), "")
	arena.restore(poisoned)
	await settle()
	expect_eq(words(part("Effects")), "VENOM ×3")


func test_a_restore_brings_back_the_count_the_boss_and_its_card():
	await start()
	var boss := await add_foe(&"warlord", Vector3(0, 0, -1.6))
	await order(boss, boss.get_forms()[0])
	fighter.tap(LIGHT)
	await until(func(): return fighter.get_hit_count() == 1)
	var saved := arena.snapshot()
	boss.get_fighter().health = 0.0
	await until(func(): return fighter.get_hit_count() == 0)
	expect_eq(words(part("BossBar")) + words(part("FormCards")), "")
	arena.restore(saved)
	await settle()
	expect_eq(part("Count").text, "1")
	expect(part("BossBar").visible and words(part("FormCards")) != "")


func test_it_follows_its_fighter_to_another_arena():
	await start()
	var first := arena
	var left_behind := await add_foe(&"warlord", Vector3(0, 0, -3))
	await order(left_behind, left_behind.get_forms()[0])
	arena = add(BattleArena.new())
	fighter.get_parent().reparent(arena)
	await settle()
	expect_eq(words(part("BossBar")) + words(part("FormCards")), "")
	await add_foe(&"warlord", Vector3(0, 0, -3))
	expect(part("BossBar").visible)
	arena.set_relation(0, 1, BattleArena.RELATION_ALLIED)
	await settle()
	expect(not part("BossBar").visible, "an ally has no boss's bar")
	fighter.get_parent().reparent(first)
	await settle()
	expect(part("BossBar").visible)


func test_it_waits_for_a_fighter_that_comes_late_or_goes_away():
	fighter = BattleFighter.new()
	var body: Node2D = own(Node2D.new())
	body.add_child(fighter)
	hud = await add_screen(HUD)
	for visit in 2:
		expect_eq(words(hud), "")
		add_child(body)
		await settle()
		expect_has(words(hud), "HEALTH")
		remove_child(body)
		await settle()
	add_child(body)
	await settle()
	body.add_child(ComboBook.new())
	body.add_child(ComboTracker.new())
	await settle()
	expect_eq(part("StyleStrip").get_child_count(), 6, "a book may come later still")


func test_in_a_split_screen_a_flag_goes_by_the_players_own_view():
	add_player(Node2D.new())
	var view: SubViewport = add(SubViewport.new())
	view.size = Vector2i(640, 720)
	view.world_2d = get_viewport().world_2d
	view.canvas_transform = Transform2D(0.0, Vector2(540, 360))
	hud = load(HUD).instantiate()
	hud.fighter = fighter
	view.add_child(hud)
	var archer := await add_foe(&"archer", Vector2(200, 0))
	await order(archer, archer.get_attacks()[0])
	expect_near(part("EdgeFlags").flags[0].direction, Vector2.RIGHT)


func test_a_pad_is_known_by_its_name_or_its_maker():
	var pads := InputNames.Pad
	expect_eq(InputNames.pad_named("PS5 Controller"), pads.PLAYSTATION)
	expect_eq(InputNames.pad_named("Wireless Controller", 0x054C), pads.PLAYSTATION)
	expect_eq(InputNames.pad_named("Nintendo Switch Pro Controller"), pads.NINTENDO)
	expect_eq(InputNames.pad_named("Xbox Series Controller"), pads.XBOX)
	expect_eq(InputNames.pad_named("Some pad"), pads.XBOX)


func test_each_player_has_the_prompts_of_their_own_pad_and_actions():
	await start()
	bind(&"crack", "button:%d" % JOY_BUTTON_A)
	bind(&"guard_p2", "button:%d" % JOY_BUTTON_RIGHT_SHOULDER)
	var other: FightHud = await add_screen(HUD)
	var controls := HudControls.new()
	controls.device_kind = HudControls.Device.GAMEPAD
	controls.pad = InputNames.Pad.PLAYSTATION
	controls.actions = {&"special_one": &"crack", &"attack_light": &"crack"}
	controls.action_suffix = "_p2"
	controls.shows_bindings = true
	other.controls = controls
	var prompt: ActionPrompt = other.get_node("%Slots/First/Key")
	expect_eq([prompt.text, prompt.shape], ["Cross", JOY_BUTTON_A])
	expect_eq([controls.describe(&"guard"), controls.describe(&"combo_book")], ["R1", "L2 + Share"])
	expect_eq(hud.get_node("%Slots/First/Key").text, "E")
	controls.pad = InputNames.Pad.NINTENDO
	fighter.tap(LIGHT)
	await settle()
	var keys := [hud, other].map(func(it): return it.get_node("%HintRows/First").get_node("%Keys"))
	expect_eq(keys.map(func(row): return row.get_key_text(0)), ["L", "B"])


func test_only_its_own_pad_opens_a_players_book():
	add_player()
	var screen: ComboBookScreen = await add_screen(
		"res://addons/riposte_hud/combo_book_screen.tscn"
	)
	bind(&"crack", "button:%d" % JOY_BUTTON_Y)
	screen.controls = HudControls.new()
	screen.controls.actions = {&"combo_book": &"crack"}
	screen.controls.device_kind = HudControls.Device.GAMEPAD
	for device in [1, 0]:
		screen.controls.device = device
		await pad(JOY_BUTTON_Y)
		expect_eq(screen.visible, device == 0)
