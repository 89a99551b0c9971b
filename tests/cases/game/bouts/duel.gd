extends BoutCase
## The duel: its lesson, its phases and its difficulty.

var warlord: Enemy


func before_each():
	await super()
	await open("duel")
	warlord = await first_foe()
	warlord.brain.attacks_by_itself = false


func order_form() -> Dictionary:
	var move := warlord.brain.get_forms()[0]
	await until(warlord.brain.order_attack.bind(move))
	await until(func(): return warlord.brain.get_telegraph().get("move") == move, 10.0)
	return warlord.brain.get_form(move)


func test_the_first_form_is_slowed_and_spelt_out_until_it_is_answered():
	var form := await order_form()
	expect_lt(arena.time_scale, 0.5)
	await until_words("Take up %s, then press guard once." % book.get_style_name(form.counter), 0.5)
	expect_has(words(), form.name)
	var hands := BotGamepad.new()
	hands.tap(HudKeys.style_action(form.counter))
	hands.tap(&"guard")
	expect_eq(arena.time_scale, 1.0)
	await until(func(): return warlord.brain.get_state() == &"stagger")
	expect_eq(fighter.health, fighter.max_health)
	expect_eq(bout.tally.forms_countered, 1)


func test_a_wrong_answer_is_explained_and_the_lesson_lasts_until_it_is_learned():
	var lesson: FormLesson = bout.get_node("FormLesson")
	lesson.most_forms = 0
	lesson.answers_needed = 1
	var hands := BotGamepad.new()
	for attempt in ["wrong", "right", "learned"]:
		await seconds(3.0)
		var form := await order_form()
		expect_eq("A roll or a held guard" in words(), attempt != "learned", attempt)
		expect_eq(arena.time_scale, 1.0)
		hands.tap(HudKeys.style_action(form.lineage if attempt == "wrong" else form.counter))
		hands.tap(&"guard")
		expect_eq("A wrong answer stalls you" in words(), attempt == "wrong", attempt)


func test_a_player_felled_by_a_form_is_told_its_counter():
	fighter.health = 1.0
	var form := await order_form()
	await until_result(12.0)
	expect_has(words(), "The Warlord felled you with the form %s." % form.name)
	expect_has(words(), "Take up %s, then press guard." % book.get_style_name(form.counter))
	expect_has(words(), form.reason)


func test_the_second_phase_brings_his_allies_and_his_fall_ends_the_fight_without_them():
	warlord.fighter.health = warlord.fighter.max_health * 0.6
	await until_words("The War Horn")
	var kinds := bout.get_troops().map(func(enemy): return enemy.brain.archetype)
	expect_eq(kinds, [&"warlord", &"bandit", &"bandit", &"archer"])
	fell_the_standing()
	await until_result()
	expect_has(words(), "VICTORY")


func test_the_difficulty_changes_a_telegraph_under_way():
	await until(warlord.brain.order_attack.bind(&"cleave"))
	await until(func(): return warlord.brain.get_state() == &"telegraph", 10.0)
	var before: float = warlord.brain.get_telegraph().seconds_left
	Settings.change(&"telegraph_scale", 2.0)
	await frames()
	expect_near(warlord.brain.get_telegraph().seconds_left, before * 2.0, 0.05)
