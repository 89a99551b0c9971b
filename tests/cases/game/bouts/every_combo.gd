extends Case
## All sixty combos, made by the game's own player from timed input events alone.

const ACTIONS := [&"attack_light", &"attack_heavy", &"dodge", &"jump", &"guard"]


func _init():
	timeout_seconds = 300.0


func after_each():
	Engine.physics_ticks_per_second = 60


func test_at_30_ticks_a_second():
	await _make_them_all(30)


func test_at_60_ticks_a_second():
	await _make_them_all(60)


func test_at_120_ticks_a_second():
	await _make_them_all(120)


func _make_them_all(ticks: int):
	Engine.physics_ticks_per_second = ticks
	var arena: BattleArena = add(BattleArena.new())
	var player = add(load("res://fighters/player.tscn").instantiate(), arena)
	var made := record(player.tracker.finisher_started)
	var expected := []
	for style in player.book.get_styles():
		player.book.specialty = style
		player.book.set_level(style, 10)
		await _tap(StringName("style_" + style))
		for id in player.book.get_combo_ids(style):
			expected.append([id])
			player.fighter.revive()
			for step in player.book.get_combo(id).steps:
				await until(_is_time.bind(player.fighter, step.on_beat))
				await _tap(ACTIONS[step.key])
			await until(func(): return player.fighter.get_state() == &"idle")
	expect_eq(expected.size(), 60)
	expect_eq(made, expected)


## A starred key goes in the middle of the beat, and a plain one just after it.
func _is_time(fighter: BattleFighter, on_beat: bool) -> bool:
	var beat := fighter.get_beat()
	return beat.is_empty() or (on_beat and beat.closes_in < 0.13)


func _tap(action: StringName):
	for pressed in [true, false]:
		var event: InputEvent = InputMap.action_get_events(action)[0].duplicate()
		event.pressed = pressed
		Input.parse_input_event(event)
		await seconds(0.07)
