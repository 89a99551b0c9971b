extends ScreenCase
## The calibration screen, played by someone who sees only its ring.

var screen: CalibrationScreen


func start() -> void:
	add_player()
	screen = await add_screen("res://addons/riposte_hud/calibration_screen.tscn")
	screen.open()


## Presses so many frames after the ring closes, taking the delays in turn, until there is a result.
func play_along(delays: Array, press := pad.bind(JOY_BUTTON_X)) -> void:
	var dial: BeatDial = screen.get_node("%Dial")
	for beat in LatencyGauge.WARM_UP + LatencyGauge.PRESSES:
		await until(func(): return dial.progress < 0.5)
		await until(func(): return dial.progress >= 0.5)
		var to_close := roundi((1.0 - dial.progress) * LatencyGauge.BEAT_SECONDS * 60.0)
		# An event that a script sends arrives a frame later.
		await frames(to_close + delays[beat % delays.size()] - 1)
		await press.call()


func wait_for_choice() -> void:
	await until(screen.get_node("%Again").is_visible)


func click() -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = screen.get_node("%Dial").get_global_rect().get_center()
	await _tap(event)


func test_it_finds_a_late_players_delay_despite_noise_and_a_slip():
	await start()
	expect(get_tree().paused)
	await play_along([6, 4, 8, 6, 7, 5, 18])
	await pad(JOY_BUTTON_A)
	expect(screen.visible, "one press too many chooses nothing")
	await wait_for_choice()
	expect_has(words(screen), "100 ms late")
	expect_eq(fighter.input_latency, 0.0)
	var results := record(screen.calibrated)
	await pad(JOY_BUTTON_A)
	expect_near(fighter.input_latency, 0.1)
	expect_near(results[0][0], 0.1)
	expect(not screen.visible and not get_tree().paused)


func test_clicks_count_and_backing_out_changes_nothing():
	await start()
	await play_along([-3], click)
	await wait_for_choice()
	expect_has(words(screen), "50 ms early")
	await pad(JOY_BUTTON_B)
	expect(not screen.visible)
	expect_eq(fighter.input_latency, 0.0)


func test_uneven_or_far_off_presses_are_refused():
	await start()
	for attempt in [[[-12, 14, 0, 9, -8], "too uneven"], [[-12], "too far"]]:
		await play_along(attempt[0])
		await wait_for_choice()
		expect_has(words(screen), attempt[1])
		expect("Use this" not in words(screen))
		await pad(JOY_BUTTON_A)
		expect_has(words(screen), "Presses left: 15")


func test_the_games_options_lead_to_it_and_keep_the_result():
	add_player()
	var menus := await add_screen("res://menus/fight_menus.tscn")
	await pad(JOY_BUTTON_START)
	await choose("Options")
	expect(
		Rect2(Vector2.ZERO, SCREEN).encloses(
			menus.get_node("%OptionsScreen/Middle/Panel").get_global_rect()
		)
	)
	await choose("Measure the latency")
	screen = menus.find_child("Calibration")
	await play_along([3])
	await wait_for_choice()
	await pad(JOY_BUTTON_A)
	expect_eq(focused().text, "Measure the latency")
	expect(get_tree().paused)
	Settings.load_file()
	expect_near(fighter.input_latency, 0.05)
	expect_has(words(), "50 ms")
