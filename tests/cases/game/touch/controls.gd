extends TouchCase
## The HUD's touch controls, over a fighter with a BattleInput.

var input: BattleInput
var presses: Array


class MouseCamera:
	extends Node
	var turned := 0.0

	func _input(event):
		if event is InputEventMouseMotion:
			turned += event.relative.length()


func begin(properties := {}, body: Node = null) -> void:
	add_player(body)
	input = BattleInput.new()
	for property in properties:
		input.set(property, properties[property])
	fighter.add_sibling(input)
	presses = record(input.pressed)
	hud = await add_screen(HUD)
	touch = hud.get_node("Touch")


func click() -> void:
	BotHands.new(get_viewport()).click(Vector2(640, 300))
	await settle()


func test_they_come_with_a_touch_and_go_with_a_key_a_pad_or_a_click():
	await begin()
	var place := part("Specials").position
	expect(not touch.visible)
	for other in [key.bind(KEY_F9), pad.bind(JOY_BUTTON_GUIDE), click]:
		await wake()
		expect(touch.visible)
		expect_ne(part("Specials").position, place)
		await other.call()
		expect(not touch.visible)
		expect_eq(part("Specials").position, place)
	hud.touch_controls = TouchControls.Mode.ALWAYS
	await settle()
	expect(touch.visible)
	hud.touch_controls = TouchControls.Mode.NEVER
	await wake()
	expect(not touch.visible)


func test_the_stick_is_analogue_and_is_held_while_buttons_are_worked():
	await begin({}, Node2D.new())
	await put(0, stick() + Vector2(150, -150))
	await slide(0, stick(Vector2(0.6, 0)) + Vector2(150, -150))
	expect_near(input.get_stick(), Vector2(0.5, 0), 0.02, "the first touch walks, less a dead zone")
	await put(1, button("Buttons/Guard"))
	await tap(button("Buttons/Light"), 2)
	await tap(button("Buttons/Light"), 2)
	expect_eq(presses, [[&"guard"], [&"attack_light"], [&"attack_light"]])
	expect(input.is_held(&"guard") and not input.is_held(&"attack_light"))
	await slide(0, button("Buttons/Heavy"))
	expect_near(input.get_stick().length(), 1.0, 0.02)
	await lift(0)
	expect_eq(input.get_stick(), Vector2.ZERO)
	expect(input.is_held(&"guard"))
	await slide(1, button("Buttons/Heavy"))
	expect(not input.is_held(&"guard"), "it has slid off")
	expect_eq(presses.size(), 3)


func test_a_tap_within_one_frame_counts():
	await begin()
	await wake()
	_send_touch(0, button("Buttons/Heavy"), true)
	await lift(0)
	expect_eq(presses, [[&"attack_heavy"]])
	expect(not input.is_held(&"attack_heavy"))


func test_a_touch_is_no_click_and_neither_aims_nor_turns_a_camera():
	await begin({"aim_mode": BattleInput.AIM_MOUSE}, Node2D.new())
	var camera: MouseCamera = add(MouseCamera.new())
	expect(Input.emulate_mouse_from_touch)
	for from in [Vector2(700, 300), stick()]:
		await put(0, from)
		expect(Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT), "Godot has made a click")
		expect(not Input.is_action_pressed(&"attack_light"))
		await slide(0, from + Vector2(40, 0))
		expect_eq(fighter.aim_direction, Vector2.ZERO)
		await lift(0)
	expect_eq(presses, [])
	expect_eq(camera.turned, 0.0)
	await click()
	expect_eq(presses, [[&"attack_light"]], "a real click still attacks")
	expect_eq(input.aim_mode, BattleInput.AIM_MOUSE)
	hud.free()
	expect_eq(InputNames.event_for(&"attack_light", false).device, -1, "the map is as it was")


func test_nothing_sticks():
	await begin()
	await wake()
	var ways := {
		"pause": func(on): get_tree().paused = on,
		"hidden": func(on): hud.visible = not on,
		"no fighter": func(on): hud.fighter = null if on else fighter,
		"focus": func(_on): hud.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT),
		"removed": func(on): call(&"remove_child" if on else &"add_child", hud),
	}
	for way in ways:
		await put(0, stick(Vector2.RIGHT))
		await put(1, button("Buttons/Guard"))
		expect(Input.is_action_pressed(&"move_right") and input.is_held(&"guard"), way)
		ways[way].call(true)
		await settle()
		expect(not Input.is_action_pressed(&"move_right") and not input.is_held(&"guard"), way)
		await lift(0)
		await lift(1)
		ways[way].call(false)
		await settle()
		expect(not Input.is_action_pressed(&"move_right") and not input.is_held(&"guard"), way)


func test_they_follow_a_suffix_and_own_actions_and_show_no_other_players():
	for action in [&"fire_p2", &"move_right_p2"]:
		InputMap.add_action(action)
	await begin({"action_suffix": "_p2", "actions": {"attack_light": "fire"}})
	await wake()
	await put(0, stick(Vector2.RIGHT))
	await put(1, button("Buttons/Light"))
	expect(Input.is_action_pressed(&"fire_p2") and Input.is_action_pressed(&"move_right_p2"))
	expect(not Input.is_action_pressed(&"move_right"))
	expect_eq(presses, [[&"attack_light"]])
	expect(not touch.get_node("Buttons/Heavy").visible)
	expect(touch.get_node("Menu/Pause").visible)
	for action in [&"fire_p2", &"move_right_p2"]:
		InputMap.erase_action(action)


func test_a_key_of_the_data_gets_a_button():
	InputMap.add_action(&"kick")
	await begin()
	var data := '(format: 2, keys: [(id: "K", name: "Kick", action: "kick", move: "heavy")])'
	book.catalog_path = write_file("kick.ron", data)
	await wake()
	var kick: TouchButton = touch.own_keys.get_child(-1)
	expect_eq(kick.get_title(), "Kick")
	await tap(middle(kick))
	expect_eq(presses, [[&"kick"]])
	hud.free()
	input.free()
	InputMap.erase_action(&"kick")


func test_a_styles_tile_takes_it_up_and_prompts_name_the_buttons():
	await begin()
	await wake()
	await tap(middle(part("StyleStrip").get_node("Axe")))
	expect_eq(fighter.style, &"axe")
	expect_eq(HudControls.of(hud).describe(&"guard"), "Guard")
	expect_eq(HudControls.of(hud).describe(&"move_up"), "Stick")
	expect_has(words(part("Specials")), "Special 1")
	await key(KEY_F9)
	expect_eq(HudControls.of(hud).describe(&"guard"), "Q")


func test_they_suit_a_thumb_and_cover_no_panel():
	await begin()
	await wake()
	var boss := await add_foe(&"warlord", Vector3(0, 0, -1.6))
	await order(boss, boss.get_forms()[0])
	fighter.tap(LIGHT)
	await until(func(): return fighter.get_hit_count() == 1)
	arena.paused = true
	for screen in [
		[SCREEN, 1], [PHONE, 1], [PHONE, 3], [Vector2i(667, 375), 2], [Vector2i(390, 844), 3]
	]:
		HudFrame.density = screen[1]
		get_tree().root.size = screen[0] * screen[1]
		await settle()
		await settle()
		var dots: float = get_viewport().get_final_transform().get_scale().x / screen[1]
		var rects: Array[Rect2] = [Rect2(stick(), Vector2.ZERO).grow(68 * touch.scale.x)]
		for target in touch.get_targets().filter(func(it): return it.is_visible_in_tree()):
			if target is TouchButton:
				rects.append(target.get_global_rect())
			var area: Control = target if touch.is_ancestor_of(target) else target.get_parent()
			var size := area.get_global_rect().size * dots
			expect_gt(minf(size.x, size.y), 43.0, "%s at %s" % [area.name, screen])
		for panel in hud.get_node("Declutter").panels:
			for piece in HudDeclutter.pieces_of(panel):
				var what := "%s at %s" % [panel.name, screen]
				expect(not rects.any(HudDeclutter.rect_of(piece).intersects), what)
				if panel.name in [&"Vitals", &"BossBar", &"FormCards", &"StyleStrip"]:
					expect_ne(piece.visibility_layer, 0, what)
