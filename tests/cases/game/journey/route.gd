extends BoutCase
## The journey from the title to its end: Continue, checkpoints and best ranks.

## Held, so that it is loaded once for all of the tests.
const VILLAGE := preload("res://scenes/village/village.tscn")


func adopt() -> void:
	await settle()
	bout = get_tree().current_scene
	fighter = bout.player.fighter


## As after quitting the game: only the files are left.
func restart() -> void:
	get_tree().unload_current_scene()
	Journey.record = JourneyRecord.new()
	await enter(FightMenus.TITLE)


func begin_at(fight: String, wave: String, damage := 0.0) -> void:
	Journey.open()
	var counts: Dictionary = own(Tally.new()).get_counts()
	counts.damage = damage
	Journey.record.checkpoints[fight] = {"wave": wave, "number": 2, "tally": counts}
	Journey.save()
	await open(fight)


func read_result() -> void:
	await until_result()
	await seconds(0.6)


func win() -> void:
	await fell_until(func(): return bout.is_decided)
	await read_result()


func test_a_checkpoint_outlasts_a_defeat_and_quitting_until_the_player_starts_over():
	await enter(FightMenus.TITLE)
	await choose("Begin the journey")
	await pad(JOY_BUTTON_A)
	await adopt()
	bout.waves.start_within(0.0)
	await fell_until(func(): return bout.waves.index == 1)
	fighter.take_hit(40.0, null)
	await frames(2)
	await restart()
	await choose("Continue: Village, wave 2")
	await adopt()
	expect_eq([bout.tally.damage, fighter.health], [40.0, fighter.max_health])
	expect_eq((await first_foe()).brain.archetype, &"bandit")
	await until_words("WAVE 2 OF 6\nBandits at the Gate\nFoes left: 7")
	for way in [["Retry from wave 2", 1], ["Start over", 0]]:
		fighter.take_hit(fighter.health, null)
		await read_result()
		await choose(way[0])
		await adopt()
		expect_eq([bout.waves.index, bout.tally.damage], [way[1], 340.0 * way[1]])
	await restart()
	expect_eq(focused().text, "Continue: Village")


func test_each_victory_leads_on_and_the_last_points_to_the_ladder():
	await begin_at("battlefield", "Rearguard")
	await first_foe()
	expect_eq(bout.waves.count_left(), 3)
	expect_gt(bout.get_troops().size(), 250, "the armies of the first wave are there too")
	await win()
	expect_has(words(), Journey.route.fights[2].story)
	expect_eq(focused().text, "Next: Duel")
	await pad(JOY_BUTTON_A)
	await adopt()
	await win()
	expect_eq(focused().text, "Next: Ladder")
	await restart()
	expect_eq(focused().text, "Continue: Ladder")
	expect_has(words(), "Village\nNot yet won\nBattlefield\nUntouched\nDuel\nUntouched")
	await pad(JOY_BUTTON_A, 2)
	await settle()
	expect(get_tree().current_scene is Ladder)


func test_only_a_better_rank_replaces_the_best():
	for go in [[200.0, "Rank: Veteran"], [400.0, "Your best here: Veteran"], [9.0, "A new best"]]:
		await begin_at("village", "Captain", go[0])
		await win()
		expect_has(words(), go[1])
		var panel: Control = bout.menus.get_node("ResultScreen/Middle/Panel")
		expect_lt(panel.size.y, SCREEN.y - 40, "with room for longer words")
	await restart()
	expect_eq(focused().text, "Continue: Battlefield")
	expect_has(words(), "Village\nMaster")


func test_the_order_is_the_routes():
	var usual: JourneyRoute = Journey.route
	Journey.route = usual.duplicate()
	Journey.route.fights = [usual.fights[2], usual.fights[0]]
	await open("duel")
	await win()
	Journey.route = usual
	expect_eq([focused().text, Journey.record.at], ["Next: Village", "village"])


func test_a_checkpoint_at_a_wave_that_is_gone_begins_the_fight():
	await begin_at("village", "Dragons", 50.0)
	expect_eq([bout.waves.index, bout.tally.damage, Journey.record.checkpoints], [0, 0.0, {}])


func test_a_loss_of_focus_pauses_a_player_and_not_a_run_with_nobody_at_it():
	await open("village")
	for is_watched in [false, true]:
		PauseMenus.minds_focus = is_watched
		get_tree().notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
		expect_eq([get_tree().paused, "PAUSED" in words()], [is_watched, is_watched])
	PauseMenus.minds_focus = false
