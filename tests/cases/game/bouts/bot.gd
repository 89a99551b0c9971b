extends BoutCase
## The bot, and the command line that starts it.


func _init():
	timeout_seconds = 600.0


func play(arguments: PackedStringArray) -> BotRun:
	Progress.enabled = false
	var options := LaunchOptions.new(PackedStringArray(["--bot"]) + arguments)
	var run := BotRun.new(options)
	run.prints = false
	Launch.open(options.scene, options.random_seed).add_child(run)
	await run.ended
	await frames()
	Progress.enabled = true
	return run


func test_it_drills_every_style_in_training():
	var run := await play(["--scene", "training"])
	expect_eq(run.outcome, &"won")
	expect_eq(run.get_parent().book.style, &"archery")
	expect_gt(run.tally.keys_on_beat, 15)


func test_with_its_input_off_it_loses_the_duel():
	var run := await play(["--scene", "duel", "--bot-input", "off"])
	expect_eq([run.outcome, run.tally.dealt], [&"lost", 0])


func test_a_seed_gives_the_same_fight_again():
	var fights := []
	for random_seed in ["4", "4", "5"]:
		var run := await play(["--scene", "duel", "--bot-policy", "ignores", "--seed", random_seed])
		fights.append(run.describe_fight() + run.describe_outcome())
	expect_eq(fights[0], fights[1])
	expect_ne(fights[0], fights[2])


func test_bad_arguments_are_named():
	var faults := {
		"--scene vilage":
		"battlefield, cliffs, duel, ladder, swarm, training, village, wilds, not `vilage`",
		"--seed -3": "not `-3`",
		"--seed": "--seed needs a value",
		"--bot-policy cheats": "reads, ignores, wrong",
		"--bto": "no option `--bto`",
		"--table 0": "from 1 up, not `0`",
		"--table 2 --fights duel,vilage@3": "not `vilage`",
		"--table 2 --players masher@fast": "over 0 after the @",
	}
	for line in faults:
		expect_has(LaunchOptions.new(line.split(" ")).problem, faults[line])
