extends ScreenCase
## The controls screen, and the file that keeps the settings.

var screen: MenuScreen


func open() -> void:
	await pad(JOY_BUTTON_X)
	screen = add(load("res://menus/controls/controls_screen.tscn").instantiate())
	screen.open()
	await settle()


func bound(action: StringName, gamepad := true) -> String:
	return InputNames.name_of(InputNames.event_for(action, gamepad))


func expect_no_clash() -> void:
	var codes := Bindings.to_codes()
	for group in Bindings.GROUPS:
		var seen := {}
		for action in Bindings.GROUPS[group]:
			for code in codes[String(action)]:
				expect(code not in seen, "%s in %s" % [code, group])
				seen[code] = true


func test_no_two_actions_of_a_group_share_a_control_by_default():
	expect_no_clash()
	for action in Bindings.ACTIONS:
		expect(Bindings.GROUPS.values().any(func(group): return action in group), action)


func test_any_run_of_changes_leaves_no_clash_and_loads_as_it_was_saved():
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	var actions := Bindings.ACTIONS.keys()
	for change in 60:
		var lender: StringName = actions[dice.randi() % actions.size()]
		var event := InputNames.event_for(lender, change % 2 == 0)
		if event != null:
			Bindings.rebind(actions[dice.randi() % actions.size()], event)
		var saved := Bindings.to_codes()
		Bindings.reset()
		Bindings.from_codes(saved)
		for action in saved:
			for code in saved[action]:
				expect_has(Bindings.to_codes()[action], code)
	expect_no_clash()


func test_an_action_that_the_file_lacks_gives_way():
	Bindings.from_codes({"guard": ["key:69"], "special_one": ["key:81"]})
	expect_eq([bound(&"guard", false), bound(&"interact", false)], ["E", "Q"])


func test_each_way_of_playing_has_a_page():
	await open()
	expect("Use the potion" not in words())
	await pad(JOY_BUTTON_DPAD_UP)
	await pad(JOY_BUTTON_DPAD_RIGHT)
	expect_has(words(), "Use the potion")


func test_a_taken_button_is_swapped_saved_and_reset():
	await open()
	await pad(JOY_BUTTON_DPAD_DOWN, 4)
	await pad(JOY_BUTTON_A)
	await pad(JOY_BUTTON_B)
	expect(screen.visible, "B was bound, and did not go back")
	expect_has(words(), "Light attack is now B. In exchange, Dodge is now X.")
	Settings.load_file()
	expect_eq([Prompts.text_for(&"attack_light"), bound(&"dodge")], ["B", "X"])
	expect_eq(bound(&"attack_light", false), "Left click")
	await choose("Reset to defaults")
	await pad(JOY_BUTTON_B)
	expect_eq(bound(&"dodge"), "X", "backing out of the question resets nothing")
	await pad(JOY_BUTTON_A)
	await choose("Reset")
	Settings.load_file()
	expect_eq([bound(&"attack_light"), bound(&"dodge")], ["X", "B"])


func test_a_stick_is_bound_without_moving_the_focus():
	await open()
	var button := focused()
	await pad(JOY_BUTTON_A)
	await tilt(JOY_AXIS_LEFT_X, 0.2)
	await flick(JOY_AXIS_LEFT_Y, 1.0)
	expect_eq([bound(&"move_up"), bound(&"move_down")], ["LS down", "LS up"])
	expect_eq(focused(), button)


func test_a_key_is_bound_and_escape_or_waiting_keeps_the_old_one():
	await open()
	await key(KEY_LEFT)
	for code in [KEY_ENTER, KEY_I, KEY_ENTER, KEY_ESCAPE, KEY_ENTER]:
		await key(code)
	await seconds(5.5)
	await key(KEY_O)
	expect(screen.visible)
	expect_eq(Prompts.text_for(&"move_up"), "I")


func test_prompts_follow_the_device_but_not_a_drifting_stick():
	var changes := record(Prompts.device_changed)
	await tilt(JOY_AXIS_LEFT_X, 0.1)
	expect_eq(Prompts.text_for(&"combo_book"), "K")
	await pad(JOY_BUTTON_X, 2)
	expect_eq(Prompts.text_for(&"combo_book"), "LT + View")
	await key(KEY_W)
	expect_eq(changes.size(), 2)


func test_a_damaged_settings_file_is_explained_and_kept():
	var damaged := '{\n"shake": false,\n"beat_scale": }'
	write_over(Settings.path, damaged)
	Settings.load_file()
	await enter(FightMenus.TITLE)
	expect_has(words(), "Your settings file is damaged\nLine 3: ")
	await choose("Go on")
	expect_eq(FileAccess.get_file_as_string(Settings.path + ".damaged-1"), damaged)
	expect_eq(focused().text, "Begin the journey")
	Settings.load_file()
	expect_eq(Settings.problem, "")


func test_sound_entries_outlive_bad_ones():
	var bindings := {"jump": ["key:many"], "guard": ["key:70"], "dodge": 4}
	var entries := {"shake": false, "beat_scale": -3, "flashes": "yes", "bindings": bindings}
	write_over(Settings.path, JSON.stringify(entries))
	Settings.load_file()
	expect_has(Settings.problem, "beat_scale, flashes, dodge, jump")
	expect_eq([Settings.shake, Settings.beat_scale, Settings.flashes], [false, 1.0, true])
	expect_eq([bound(&"jump", false), bound(&"guard", false)], ["Space", "F"])


func test_every_choice_in_the_options_is_accepted():
	var options: MenuScreen = add(load("res://menus/options/options_screen.tscn").instantiate())
	for row in options.looped_list.get_children().filter(func(each): return each is SettingRow):
		for value in row.values:
			expect_eq(Settings.change(row.option, value), OK, "%s %s" % [row.option, value])
	expect_eq(Settings.change(&"beat_scale", NAN), ERR_INVALID_PARAMETER)
