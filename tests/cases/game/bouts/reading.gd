extends ScreenCase
## Reading wins fights: a few seeds of the bots' table.


func _init():
	timeout_seconds = 900.0


func measure(fight: String, player: String, seeds: int) -> Dictionary:
	Progress.enabled = false
	var sums: Dictionary = await add(BotTable.new()).measure(fight, player, seeds)
	Progress.enabled = true
	print(fight, " ", player, " ", sums)
	return sums


func test_a_masher_clears_the_first_waves_and_no_more_than_that():
	var village := await measure("village", "masher", 1)
	expect_eq(village.wins, 0)
	expect_gt(village.waves, 2.5)


func test_a_masher_beats_no_captain_and_no_boss():
	for fight in BotTable.FIGHTS.slice(1):
		var ranged := "masher:spear" if fight.begins_with("wilds") else "masher:magic"
		for player in ["masher", ranged]:
			expect_eq((await measure(fight, player, 1)).wins, 0, fight + " " + player)


func test_an_imprecise_player_wins_the_village_and_has_a_close_fight_with_the_warlord():
	expect_eq((await measure("village", "imprecise", 1)).wins, 1)
	var duel := await measure("duel", "imprecise", 8)
	expect(duel.wins > 0 and duel.wins < 8, "%d wins of 8" % duel.wins)
	expect_eq(duel.untouched, 0)


func test_longer_telegraphs_let_a_beginner_through():
	var standard := await measure("duel", "beginner", 4)
	var relaxed := await measure("duel", "beginner@1.6", 4)
	expect_gt(relaxed.wins, standard.wins)
	expect_gt(relaxed.wins, 1)


func test_ignoring_does_clearly_worse_and_answering_wrongly_falls_between():
	var rates := []
	var wins := []
	for player in ["reads", "wrong", "ignores"]:
		var sums := await measure("duel", player, 3)
		rates.append(sums.damage / sums.seconds)
		wins.append(sums.wins)
	expect_eq([wins[0], wins[2]], [3, 0])
	expect_gt(rates[1], rates[0] * 1.5)
	expect_gt(rates[2], rates[1] * 1.5)
