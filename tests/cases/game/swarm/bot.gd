extends SwarmCase
## The whole scene, by mouse and key events alone.


func _init():
	timeout_seconds = 600.0


func test_the_bot_wins_and_the_next_game_begins_anew():
	await open()
	var run = ExpeditionRun.new(LaunchOptions.new(["--bot"]))
	run.prints = false
	scene.add_child(run)
	await run.ended
	expect_eq(run.outcome, &"won")
	expect_gt(scene.tally.armors_broken, 10)
	expect_gt(scene.tally.reactions, 20)
	expect_gt(scene.tally.clashes, 0)
	expect_eq(scene.household.get_shrine().home, &"mill_house")
	await until(get_tree().is_paused, 5.0, "the result")
	expect_has(words(), "VICTORY")
	await open()
	expect_has(words(), "Swarms left: 5")
	expect_eq(scene.purse.get_count(&"coin"), 10)
