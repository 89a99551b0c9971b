extends ScreenCase
## What the game does otherwise in a browser.


func after_each():
	Platform.is_web = false
	PauseMenus.minds_focus = false
	super()


func test_the_title_has_no_quit_and_no_host():
	for is_web in [false, true]:
		Platform.is_web = is_web
		var title := await enter(FightMenus.TITLE)
		expect_eq("Quit" in words(), not is_web)
		await pad(JOY_BUTTON_DPAD_UP)
		expect_eq(focused().text, "Controls" if is_web else "Quit")
		await choose("Together")
		expect_eq(title.get_node("%TogetherScreen").get_node("%Host").visible, not is_web)
		expect_has(words(), "Join")
	Online.host(0, true)
	expect(not Online.is_on())
	expect_has(LaunchOptions.new(["--host", "0"]).problem, "browser")


func test_saved_full_screen_is_not_forced_and_volumes_work():
	write_over(Settings.path, '{"fullscreen": true, "master_volume": 0.5, "music_volume": 0.25}')
	Platform.is_web = true
	Settings.load_file()
	expect(not Settings.fullscreen)
	expect_eq(Settings.problem, "")
	expect_near(AudioServer.get_bus_volume_linear(0), 0.35)
	expect_near(AudioServer.get_bus_volume_linear(AudioServer.get_bus_index(&"Music")), 0.25)
	Platform.is_web = false
	Settings.load_file()
	expect(Settings.fullscreen)
	expect_near(AudioServer.get_bus_volume_linear(0), 0.5)


func test_losing_full_screen_or_the_pages_focus_pauses():
	var yard: Node = Launch.open("training")
	await settle()
	PauseMenus.minds_focus = true
	yard.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	expect(not get_tree().paused, "a desktop's window may have given way to its own popup")
	Platform.is_web = true
	yard.propagate_notification(NOTIFICATION_WM_WINDOW_FOCUS_OUT)
	expect(get_tree().paused)
	await key(KEY_ESCAPE)
	Settings.change(&"fullscreen", true)
	Settings.notice_window(Window.MODE_WINDOWED)
	Settings.notice_window(Window.MODE_FULLSCREEN)
	expect(not get_tree().paused)
	Settings.notice_window(Window.MODE_WINDOWED)
	expect(get_tree().paused and not Settings.fullscreen)


func test_progress_is_written_at_once_and_a_place_from_time_to_time():
	Platform.is_web = true
	add_player()
	Progress.attach(book, "land.ron")
	var file: String = Progress.path.get_base_dir().path_join("land.ron")
	book.set_level(&"axe", 3)
	await seconds(0.4)
	expect(FileAccess.file_exists(file))
	DirAccess.remove_absolute(file)
	await seconds(5.0)
	expect(not FileAccess.file_exists(file))
	await seconds(6.0)
	expect(FileAccess.file_exists(file))
