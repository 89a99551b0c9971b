extends BoutCase
## The village: its waves, its two endings, and its first minute.


func before_each():
	await super()
	await open("village")


func test_the_waves_come_in_order_with_the_whole_bestiary_and_end_on_the_captain():
	var started := record(bout.waves.wave_started)
	var met := []
	bout.enemy_entered.connect(func(enemy): met.append(enemy.brain.archetype))
	await fell_until(func(): return bout.is_decided)
	expect_eq(started.map(func(each): return each[0]), bout.waves.find_children("*", "Wave"))
	for kind in [&"rabbit", &"wild_boar", &"direwolf", &"bandit", &"archer", &"shield_bearer"]:
		expect_has(met, kind)
	expect_eq(met.find(&"captain"), met.size() - 1)


func test_a_squad_waits_for_the_foes_before_it():
	await first_foe()
	await seconds(3.0)
	expect_eq(bout.waves.standing.size(), 2)
	await until_words("Foes left: 5")
	bout.waves.standing[0].fighter.take_hit(1000.0, null)
	await seconds(1.0)
	expect_eq(bout.waves.standing.size(), 1)
	fell_the_standing()
	await frames(2)
	expect_eq(bout.waves.standing.size(), 2)
	await until_words("Foes left: 3")


func test_a_cleared_wave_heals_and_its_dead_are_freed():
	await fell_until(func(): return bout.waves.index == 1)
	fighter.health = 100.0
	await fell_until(func(): return bout.waves.index == 2)
	expect_near(fighter.health, 100.0 + 0.3 * fighter.max_health)
	await until(func(): return arena.get_fighters() == [fighter], 3.2)
	expect_eq(bout.get_troops().size(), 0)


func test_a_new_enemy_brings_its_tip_once():
	var rabbit := await first_foe()
	var tip := rabbit.tip
	await until_words(tip)
	await until(func(): return tip not in words(bout), 10.0)
	fell_the_standing()
	await seconds(1.0)
	expect_eq(bout.waves.standing[0].brain.archetype, &"rabbit")
	expect(tip not in words(bout))


func test_the_last_wave_wins():
	var decided := record(bout.decided)
	await fell_until(func(): return bout.is_decided)
	await until_result()
	expect_eq(decided, [[true]])
	for text in ["VICTORY", bout.victory_text, "Rank: Untouched"]:
		expect_has(words(), text)


func test_a_loss_names_the_killer_and_retry_starts_afresh_with_what_was_learned():
	var tip := (await first_foe()).tip
	book.set_level(&"sword", 3)
	fighter.health = 5.0
	await until_result(15.0)
	for text in ["DEFEAT", "The Rabbit felled you.", "You neither rolled nor guarded.", tip]:
		expect_has(words(), text)
	await seconds(1.5)
	await choose("Retry")
	var again: Bout = get_tree().current_scene
	expect(not is_instance_valid(bout) and not get_tree().paused)
	expect_eq(again.player.fighter.health, again.player.fighter.max_health)
	expect_eq([again.waves.index, again.get_troops().size()], [0, 0])
	expect_eq(again.player.book.get_level(&"sword"), 3)


func test_the_foes_stay_over_a_fallen_player_and_no_more_come():
	await first_foe()
	fighter.take_hit(100000.0, null)
	await seconds(0.5)
	expect_eq(bout.get_troops().size(), 2)
	fell_the_standing()
	await seconds(0.5)
	expect_eq(bout.waves.standing.size(), 0)


func test_a_prompt_waits_and_follows_the_device():
	var card := bout.get_node("Overlay/Screen/Cards/Lesson")
	await seconds(5.0)
	expect_has(words(card), "Move")
	expect_has(words(card), "W\nA\nS\nD")
	await tilt(JOY_AXIS_LEFT_X, 1.0)
	expect_has(words(card), "LS up")
	await seconds(1.0)
	await tilt(JOY_AXIS_LEFT_X, 0.0)
	await seconds(1.0)
	expect_has(words(card), "Strike")
	expect(bout.waves.has_begun(), "the first wave does not keep a player who is ready waiting")


# A slow beginner: reads for ten seconds, then only walks up to foes and pokes, off the beat.
func test_a_beginner_learns_a_combo_within_the_first_minute():
	var learned := record(book.combo_learned)
	var hands := BotGamepad.new()
	await seconds(10.0)
	while learned.is_empty() and arena.get_time() < 60.0:
		var foe := fighter.get_nearest_foe()
		if foe != null:
			hands.tilt((BotLookout.spot_of(foe) - BotLookout.spot_of(fighter)).normalized())
		await seconds(0.5)
		hands.let_go()
		hands.tap(&"attack_light")
		await seconds(1.2)
	expect_eq(learned, [[&"cross_cut"]])
	expect_lt(arena.get_time(), 60.0)
	expect_has(words(), "NEW COMBO: CROSS CUT")


func test_the_first_minute_teaches_the_keys_the_beat_and_the_new_combo():
	var passed := []
	var lessons: Lessons = bout.get_node("Lessons")
	lessons.passed.connect(func(lesson): passed.append(lesson.name))
	await tilt(JOY_AXIS_LEFT_X, 1.0)
	await seconds(1.0)
	await tilt(JOY_AXIS_LEFT_X, 0.0)
	var bot := add_bot()
	await until(func(): return &"Beat" in passed, 30.0)
	await seconds(1.5)
	await until(func(): return fighter.get_state() == &"idle")
	await pad(JOY_BUTTON_B)
	await until(func(): return &"NewCombo" in passed, 60.0 - arena.get_time())
	expect_eq(passed, [&"Move", &"Strike", &"Beat", &"Dodge", &"Combo", &"NewCombo"])
	bot.free()


func test_the_huds_notes_keep_under_the_goal_in_a_small_window():
	for size in [Vector2i(960, 540), Vector2i(640, 360), SCREEN]:
		get_tree().root.size = size
		await settle()
		var note: Label = bout.get_node("Hud").get_node("%Notes").add_note("CLEAVER", &"cream")
		await settle()
		var goal: Control = bout.get_node("Overlay/Screen/GoalPanel")
		expect_gt(note.global_position.y, goal.get_global_rect().end.y, str(size))
		note.free()


func test_open_cards_and_their_key_caps_follow_the_language():
	var tip := (await first_foe()).tip
	await until_words(tip)
	var cards := bout.get_node("Overlay/Screen/Cards")
	cards.get_node("Form").present(
		"Roll", "{combo}", [&"jump"] as Array[StringName], {combo = "Axe"}
	)
	var english := words(cards)
	Settings.change(&"language", "es")
	for text in [tr(tip), tr(bout.get_node("Lessons").current.advice), "Hacha\nEspacio"]:
		expect(text in words(cards) and text not in english, text)
	Settings.change(&"language", "")
	expect_eq(words(cards), english)
