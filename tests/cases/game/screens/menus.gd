extends ScreenCase
## The menus, by gamepad events alone.

const MENUS := "res://menus/fight_menus.tscn"


func scene_path() -> String:
	await settle()
	return get_tree().current_scene.scene_file_path


func test_the_first_fight_asks_for_a_specialty_which_is_saved():
	await enter(FightMenus.TITLE)
	await choose("Begin the journey")
	expect_has(words(), "CHOOSE YOUR SPECIALTY")
	await pad(JOY_BUTTON_B)
	expect_eq(await scene_path(), FightMenus.TITLE, "backing out starts nothing")
	await choose("Begin the journey")
	await pad(JOY_BUTTON_DPAD_RIGHT, 2)
	await pad(JOY_BUTTON_A)
	expect_eq(await scene_path(), "res://scenes/village/village.tscn")
	var hero: Player = get_tree().current_scene.player
	expect_eq([hero.fighter.weapon, hero.model.weapon], [&"axe", &"axe"])
	await pad(JOY_BUTTON_START)
	await choose("Quit to title")
	expect_eq(await scene_path(), FightMenus.TITLE)
	var model: CharacterModel = get_tree().current_scene.get_node("Backdrop/Hero")
	expect_eq(model.weapon, &"axe")
	await choose("Journey")
	await choose("Specialty: Axe")
	await pad(JOY_BUTTON_DPAD_DOWN)
	await pad(JOY_BUTTON_A)
	expect_eq(model.get_node("AnimationPlayer").current_animation, "bow/idle")
	await enter(FightMenus.TITLE)
	await choose("Journey")
	await choose("Duel")
	expect_eq(await scene_path(), "res://scenes/duel/duel.tscn", "it does not ask again")
	expect_has(FileAccess.get_file_as_string(Progress.path), 'Some("archery")')


func test_options_reach_the_fight_at_once_and_persist():
	add_player()
	var hud: FightHud = await add_screen("res://addons/riposte_hud/fight_hud.tscn")
	await add_screen(MENUS)
	await pad(JOY_BUTTON_START)
	await choose("Options")
	await flick(JOY_AXIS_LEFT_X, -1.0)
	for entry in [["Beat width", 2], ["Input latency", 3]]:
		await go_to(entry[0])
		await pad(JOY_BUTTON_DPAD_RIGHT, entry[1])
	await choose("Flashes")
	await go_to("Music")
	await pad(JOY_BUTTON_DPAD_LEFT, 2)
	for reloaded in [false, true]:
		expect_near(arena.telegraph_scale, 1.3)
		expect_near(fighter.beat_scale, 1.5)
		expect_near(fighter.input_latency, 0.03)
		expect_near(AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(&"Music")), 0.5)
		expect(not hud.flashes, "reloaded: %s" % reloaded)
		Settings.load_file()


func test_back_goes_one_screen_at_a_time_and_keeps_the_focus():
	add_player()
	await add_screen(MENUS)
	await pad(JOY_BUTTON_START)
	for entry in ["Combo book", "Options", "Controls"]:
		await choose(entry)
		expect_has(words(), entry.to_upper())
		await pad(JOY_BUTTON_B)
		expect_eq(focused().text, entry)
		expect(get_tree().paused)
	await pad(JOY_BUTTON_B)
	expect(not get_tree().paused)
	await pad(JOY_BUTTON_START, 2)
	expect(not get_tree().paused and words().is_empty(), "start opens and closes")


func test_the_result_ignores_a_stray_press_and_then_retries():
	var first := (await enter("res://scenes/training/training.tscn")).get_instance_id()
	get_tree().current_scene.get_node("Menus").show_result(false, ["[b]Wave 2[/b]"])
	await pad(JOY_BUTTON_A)
	await pad(JOY_BUTTON_B)
	expect_has(words(), "DEFEAT\n[b]Wave 2[/b]")
	await seconds(0.6)
	await choose("Retry")
	await settle()
	expect_ne(get_tree().current_scene.get_instance_id(), first)
	expect(not get_tree().paused)


func test_every_screen_fits_the_smallest_window():
	add_player()
	var menus: FightMenus = await add_screen(MENUS)
	var title := await enter(FightMenus.TITLE)
	var screens := menus.get_children() + title.get_children()
	for screen in screens.filter(func(each): return each.has_node("Middle/Panel")):
		screen.open()
		await settle()
		var panel: Rect2 = screen.get_node("Middle/Panel").get_global_rect()
		expect(Rect2(Vector2.ZERO, SCREEN).encloses(panel), "%s takes %s" % [screen.name, panel])
		screen.close()
