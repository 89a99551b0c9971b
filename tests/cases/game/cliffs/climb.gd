extends CliffsCase
## The level as a whole: its lessons, its falls and its end.


func test_the_title_leads_here_and_a_card_teaches_each_move_where_it_is_needed():
	await enter(FightMenus.TITLE)
	await choose("More to play")
	await choose("Cliffs")
	await seconds(0.5)
	expect_has(words(), "Run and jump")
	var cards := {
		Vector2(90, 15): "Strike upward", Vector2(110, 15): "Bounce", Vector2(172, 18): "Gale"
	}
	await open(Vector2(8, 3))
	for tile in cards:
		await put(tile)
		await seconds(0.5)
		expect_has(words(cliffs.get_node("%Overlay")), cards[tile])


func test_the_sea_hurts_and_gives_the_hero_back_to_the_last_brazier():
	await open(Vector2(52, 11))
	fighter.take_hit(100.0, null)
	await put(Vector2(57, 14))
	expect(at("Checkpoints/Brazier1").on)
	expect_eq(fighter.health, fighter.max_health, "it mends")
	await put(Vector2(72, 14))
	await seconds(2.0)
	expect_near(tile_of(), Vector2(57, 14), 0.5)
	expect_eq(fighter.health, fighter.max_health - 30.0)


func test_a_retry_goes_on_from_the_last_brazier_with_the_boss_whole_again():
	await open(Vector2(203, 24))
	await put(Vector2(215, 24))
	await until(func(): return cliffs.summit.get_enemies_left() == 1)
	expect(not at("Gate").on, "the gate shuts")
	cliffs.summit.get_enemies()[0].take_hit(500.0, fighter)
	fighter.take_hit(1000.0, null)
	await until(get_tree().is_paused)
	expect_has(words(), "DEFEAT")
	await seconds(1.5)
	await pad(JOY_BUTTON_A)
	await until(fighter.is_alive, 1.0)
	await seconds(0.5)
	expect_near(tile_of(), Vector2(203, 24), 0.5)
	expect_eq([fighter.health, at("Gate").on], [fighter.max_health, true])
	expect("DEFEAT" not in words())
	await put(Vector2(215, 24))
	await until(func(): return cliffs.summit.get_enemies_left() == 1)
	var boss := cliffs.summit.get_enemies()[0]
	expect_eq(boss.health, boss.max_health)


func test_a_hero_who_falls_with_the_boss_still_comes_to_the_victory():
	await open(Vector2(215, 24))
	await until(func(): return cliffs.summit.get_enemies_left() == 1)
	var decisions := record(cliffs.decided)
	var boss := cliffs.summit.get_enemies()[0]
	fighter.take_hit(1000.0, null)
	boss.take_hit(100000.0, fighter)
	await until(get_tree().is_paused)
	await seconds(1.5)
	await pad(JOY_BUTTON_A)
	await until(func(): return "VICTORY" in words())
	expect_eq(decisions, [[false], [true]])


func test_the_bot_wins_with_every_move_that_is_taught():
	var run := CliffsBotRun.new(LaunchOptions.new(["--bot", "--scene", "cliffs"]))
	run.prints = false
	cliffs = Launch.open("cliffs", 1)
	cliffs.add_child(run)
	await run.ended
	expect_eq(run.outcome, &"won")
	expect_gt(run.bounces, 5)
	for move in [&"gale", &"up_slash", &"down_slash"]:
		expect_has(run.moves, move)
	await until(get_tree().is_paused)
	expect_has(words(), "VICTORY")
	expect(cliffs.arena.get_node("Lighthouse").on)
