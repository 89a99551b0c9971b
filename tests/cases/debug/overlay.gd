extends FightCase

var overlay: BattleOverlay


func before_each():
	super()
	overlay = add(BattleOverlay.new(), arena)


func named(node: Node, title: String) -> Node:
	node.get_parent().name = title
	return node


func row(start: String) -> String:
	for line in overlay.get_text().split("\n"):
		if line.begins_with(start):
			return line
	return ""


func drawn() -> Rect2:
	OS.delay_msec(80)
	await frames(3)
	return overlay.get_child(0, true).get_rect()


func test_it_shows_the_string_its_hints_and_the_last_miss():
	var player: BattleFighter = named(add_player(), "Hero")
	play(player, [L, L])
	expect_has(row("Hero\tL L*"), "RISING STRIKE\tL L H")
	expect_has(overlay.get_text(), "sword 1")
	player.tracker.book.set_level(&"sword", 6)
	arena.advance(player.get_beat().closes_in + 0.045)
	player.tap(H)
	expect_has(overlay.get_text(), "river_of_steel: H was 45 ms late")


func test_it_shows_a_tracker_that_has_no_fighter():
	var tracker := ComboTracker.new()
	arena.add_child(new_body(Vector2.ZERO, [ComboBook.new(), tracker]))
	named(tracker, "Own").press(L)
	expect_has(row("Own"), "Own\tL\t")


func test_it_shows_states_poise_and_effects_with_their_time():
	await in_both(
		func():
			overlay = add(BattleOverlay.new(), arena)
			var player := add_player()
			var brain: EnemyBrain = named(add_enemy(&"bandit", Vector2(2, 0)), "Thug")
			var thug := brain.get_fighter()
			run_until(func(): return brain.get_state() == &"telegraph")
			thug.poise = 20.0
			effects.apply(&"bleed", player, thug, 10.0)
			expect_has(row("Thug"), "telegraph, turn\tbandit_")
			expect_has(row("Thug"), "\t20 / %d\t" % thug.max_poise)
			run(1.0)
			expect_has(row("Thug"), "bleed %.1f s" % effects.get_time_left(&"bleed", thug))
	)


func test_a_hit_shows_the_factors_that_make_its_damage():
	var player: BattleFighter = named(add_player(), "Hero")
	var dummy: BattleFighter = named(add_dummy(Vector2(1.5, 0)), "Post")
	dummy.armor = 0.25
	var hits := record(dummy.hit_taken)
	play(player, [L, L])
	run(0.5)
	var hit: BattleHit = hits[-1][0]
	var factors := [hit.damage, hit.breakdown.move, String.num(hit.breakdown.beat, 2)]
	expect_has(
		overlay.get_text(), "Hero > Post\tlight_two\t%.1f\t%d × %s beat × 0.75 armor" % factors
	)
	dummy.take_hit(1e6, null)
	expect_has(overlay.get_text(), "- > Post\tdirect")
	expect_has(overlay.get_text(), ", killed")


func test_of_a_crowd_it_lists_the_nearest_and_the_filter_finds_the_rest():
	add_player()
	for index in 30:
		named(add_dummy(Vector2(40 - index, 0)), "Post%d_" % index)
	expect_has(overlay.get_text(), "8 of 31 shown")
	expect_ne(row("Post29_"), "")
	expect_eq(row("Post0_"), "")
	overlay.filter = "post0_"
	expect_ne(row("Post0_"), "")
	expect_eq(row("Post29_"), "")
	overlay.sections = BattleOverlay.SECTION_HITS
	expect_eq(row("Post0_"), "")


func test_outside_an_arena_it_shows_them_all():
	named(add_dummy(Vector2.ZERO), "Inside")
	var stray := BattleFighter.new()
	add(new_body(Vector2.ZERO, [stray], false), add(BattleArena.new())).name = "Elsewhere"
	expect_eq(row("Elsewhere"), "")
	overlay.reparent(self)
	expect_ne(row("Inside"), "")
	expect_ne(row("Elsewhere"), "")
	stray.get_arena().free()
	await drawn()
	expect_eq(row("Elsewhere"), "")


func test_hidden_it_neither_listens_nor_draws_nor_processes():
	var dummy: BattleFighter = named(add_dummy(Vector2.ZERO), "Post")
	expect_eq(arena.hit_resolved.get_connections().size(), 1)
	overlay.hide()
	dummy.take_hit(5.0, null)
	await frames(2)
	expect_eq(arena.hit_resolved.get_connections(), [])
	expect_eq(overlay.get_child_count(true), 0)
	expect(not overlay.is_processing_internal())
	expect_eq(overlay.get_text(), "")
	overlay.show()
	expect_ne(row("Post"), "")
	expect("> Post" not in overlay.get_text())


func test_its_action_toggles_it_even_in_a_pause():
	overlay.toggle_action = &"ui_cancel"
	get_tree().paused = true
	var press := InputEventAction.new()
	press.action = &"ui_cancel"
	press.pressed = true
	for shown in [false, true]:
		get_viewport().push_input(press)
		expect_eq(overlay.visible, shown)


func test_it_stands_in_its_corner():
	get_window().size = Vector2i(1280, 720)
	add_player()
	var area := await drawn()
	expect_eq(area.position, Vector2(8, 8))
	expect_gt(area.size.x, 200)
	overlay.corner = CORNER_BOTTOM_RIGHT
	area = await drawn()
	expect_near(area.end, get_viewport().get_visible_rect().end - Vector2(8, 8), 1.0)


func test_step_time_is_real_time_and_a_monitor():
	add_player()
	arena.advance(STEP)
	expect_gt(arena.get_step_time(), 0.0)
	var dummy := add_dummy(Vector2(1.5, 0))
	dummy.damaged.connect(func(_amount, _by): OS.delay_msec(30))
	effects.apply(&"bleed", null, dummy, 10.0)
	arena.advance(1.5)
	expect_gt(arena.get_step_time(), 0.03)
	var monitor = Performance.get_custom_monitor("Riposte/Step time (usec)")
	expect_near(monitor, arena.get_step_time() * 1e6)
	expect_eq(Performance.get_custom_monitor("Riposte/Fighters"), 2)
