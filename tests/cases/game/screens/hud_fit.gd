extends HudCase
## The HUD, the book and the calibration screen at every size.

const SIZES := [
	Vector2i(320, 180),
	Vector2i(640, 360),
	Vector2i(800, 480),
	Vector2i(960, 1080),
	Vector2i(1920, 540),
	Vector2i(390, 844),
	Vector2i(1080, 2340),
	Vector2i(3840, 2160),
	Vector2i(1280, 720),
]
const LEAST_TEXT_PIXELS := 8.9

var view: SubViewport


func before_each():
	await super()
	add_player()
	view = add(SubViewport.new())
	view.size = SCREEN


func show_in_view(scene := HUD) -> Node:
	var screen: Node = load(scene).instantiate()
	screen.fighter = fighter
	view.add_child(screen)
	await settle()
	return screen


func resize(size: Vector2i) -> void:
	view.size = size
	await settle()
	await settle()


## A boss, a form card, an effect, a note, a refusal and hints, all at once, and held still.
func crowd_the_screen() -> void:
	var boss := await add_foe(&"warlord", Vector3(0, 0, -1.6))
	add(BattleEffects.new(), arena).apply(&"mark", null, fighter, 1.0)
	await order(boss, boss.get_forms()[0])
	fighter.tap(LIGHT)
	await until(func(): return fighter.get_hit_count() == 1)
	book.set_level(&"sword", 2)
	fighter.use_special(1)
	arena.paused = true
	await seconds(0.2)
	for tween in get_tree().get_processed_tweens():
		tween.pause()


func drawn(of_hud: FightHud) -> Dictionary:
	var rects := {}
	for panel in of_hud.get_node("Declutter").panels:
		var pieces := HudDeclutter.pieces_of(panel).filter(
			func(it): return it.visibility_layer != 0
		)
		rects[panel.name] = pieces.map(HudDeclutter.rect_of)
	return rects


func expect_readable(screen: Node) -> void:
	for label in screen.find_children("*", "Label", true, false):
		if label.is_visible_in_tree() and label.text:
			var scale: float = label.get_parent().get_global_transform().get_scale().y
			var pixels: float = label.get_theme_font_size(&"font_size") * scale
			expect_gt(
				pixels,
				maxf(LEAST_TEXT_PIXELS, view.size.y / 100.0),
				"%s at %s" % [label, view.size]
			)


func test_a_busy_hud_fits_every_size_and_leaves_the_middle_clear():
	hud = await show_in_view()
	await crowd_the_screen()
	for size in SIZES:
		await resize(size)
		expect_readable(hud)
		var rects := drawn(hud)
		var others := []
		var covered := 0.0
		for panel in rects:
			var what := "%s at %s" % [panel, size]
			expect(panel == "Notes" or not rects[panel].is_empty(), what + " is shown")
			for rect: Rect2 in rects[panel]:
				expect(
					Rect2(Vector2.ZERO, size).grow(1.0).encloses(rect), what + " is on the screen"
				)
				expect(not others.any(rect.intersects), what + " is clear of the rest")
				expect(not rect.has_point(size / 2.0), what + " is clear of the middle")
				covered += rect.get_area()
			others.append_array(rects[panel])
		expect_lt(covered / (size.x * size.y), 0.4, str(size))


func test_at_rest_it_leaves_nine_tenths_of_the_smallest_screen():
	hud = await show_in_view()
	await resize(Vector2i(320, 180))
	var covered := 0.0
	for rects in drawn(hud).values():
		for rect: Rect2 in rects:
			covered += rect.get_area()
	expect_gt(covered, 0.0)
	expect_lt(covered / (320 * 180), 0.1)


func test_the_scenes_own_layout_comes_back_with_the_room():
	hud = await show_in_view()
	var before := drawn(hud)
	await resize(Vector2i(320, 180))
	expect_ne(drawn(hud), before)
	await resize(SCREEN)
	expect_eq(drawn(hud), before)


func test_what_would_overlap_gives_way_until_there_is_room():
	hud = await show_in_view()
	part("Specials").position = part("Vitals").position
	await settle()
	expect_eq([drawn(hud).Vitals.size(), drawn(hud).Specials.size()], [1, 0])
	part("Vitals").free()
	await resize(Vector2i(1300, 720))
	expect_eq(part("Specials").visibility_layer, 1)


func test_the_scale_setting_enlarges_it_with_sharp_text_as_far_as_it_fits():
	hud = await show_in_view()
	hud.hud_scale = 1.5
	expect_near(hud.get_node("Screen").scale.x, 1.5)
	expect_near(part("HealthAmount").get_theme_font(&"font").oversampling, 1.5)
	hud.hud_scale = 50.0
	expect_near(hud.get_node("Screen").size.y, HudFrame.LEAST_ROOM.y)
	expect_error("hud_scale must be over 0")
	hud.hud_scale = 0.0
	expect_eq(hud.hud_scale, 50.0)


func test_a_project_that_stretches_its_canvas_is_not_scaled_twice():
	view.size_2d_override = SCREEN
	view.size_2d_override_stretch = true
	hud = await show_in_view()
	await resize(Vector2i(3840, 2160))
	expect_eq(hud.get_node("Screen").scale, Vector2.ONE)
	view.size_2d_override = Vector2i(320, 180)
	await resize(Vector2i(1920, 1080))
	expect_near(hud.get_node("Screen").size, Vector2(SCREEN), 0.1)


func test_four_players_each_keep_to_their_quarter():
	await resize(Vector2i(1920, 1080))
	var huds := []
	for corner in [Vector2(0, 0), Vector2(0.5, 0), Vector2(0, 0.5), Vector2(0.5, 0.5)]:
		huds.append(await show_in_view())
		huds[-1].region = Rect2(corner, Vector2(0.5, 0.5))
	await crowd_the_screen()
	await settle()
	for each in huds:
		var quarter := Rect2(each.region.position * Vector2(view.size), view.size / 2)
		for rects in drawn(each).values():
			expect(rects.all(quarter.encloses), "%s in %s" % [rects, quarter])


func test_one_theme_restyles_it_and_needs_only_the_changes():
	hud = await show_in_view()
	var own := Theme.new()
	own.default_font = SystemFont.new()
	hud.theme = own
	own.set_color(&"gold", &"Palette", Color.AQUA)
	await settle()
	expect_eq(part("Notes").palette(&"gold"), Color.AQUA)
	expect_eq(part("Count").get_theme_font(&"font").base_font, own.default_font)
	expect_eq(part("Count").get_theme_font_size(&"font_size"), 64)


func test_the_book_and_the_calibration_fit_every_size():
	book.specialty = &"sword"
	book.set_level(&"sword", 9)
	for scene in ["combo_book_screen", "calibration_screen"]:
		var screen := await show_in_view("res://addons/riposte_hud/%s.tscn" % scene)
		screen.open()
		for size in SIZES:
			await resize(size)
			var panel: Rect2 = screen.find_child("Panel").get_global_rect()
			expect(
				Rect2(Vector2.ZERO, size).encloses(panel), "%s is %s at %s" % [scene, panel, size]
			)
			expect_readable(screen)
			if screen is ComboBookScreen:
				screen.show_forms()
				await settle()
				panel = screen.find_child("Panel").get_global_rect()
				expect(Rect2(Vector2.ZERO, size).encloses(panel), "the forms at %s" % size)
				screen.show_style(&"sword")
		screen.free()
