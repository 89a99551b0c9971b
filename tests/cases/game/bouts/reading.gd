extends BoutCase
## Reading wins fights: the duel over many seeds, under each of the bot's policies.

const SEEDS := 20
## Nothing here bears on the fight, and without it a duel plays several times as fast.
const FOR_THE_EYE := ["Hud", "Camera", "Arena/Show"]
const STEPS_PER_SECOND := 30
const STEPS_PER_FRAME := 8


func _init():
	timeout_seconds = 900.0


## The number of wins, and the mean of each of the tally's figures.
func measure(policy: Bot.Policy) -> Dictionary:
	var sums := {"wins": 0, "damage": 0.0, "dealt": 0.0, "seconds": 0.0}
	for random_seed in range(1, SEEDS + 1):
		bout = load(LaunchOptions.path_of("duel")).instantiate()
		bout.random_seed = random_seed
		for path in FOR_THE_EYE:
			bout.get_node(path).free()
		Launch.show_scene(bout)
		bout.get_node("FormLesson").stop()
		bout.player.fighter.drives_animation = false
		bout.enemy_entered.connect(func(enemy): enemy.fighter.drives_animation = false)
		add_bot(policy)
		await until(func(): return bout.is_decided, BotRun.BOUT_SECONDS / Engine.time_scale)
		sums.wins += int(bout.player.fighter.is_alive())
		for figure in ["damage", "dealt", "seconds"]:
			sums[figure] += bout.tally.get(figure) / SEEDS
	sums.per_minute = sums.damage / sums.seconds * 60.0
	print(Bot.Policy.keys()[policy], " ", sums)
	return sums


func test_ignoring_does_clearly_worse_and_answering_wrongly_falls_between():
	Progress.enabled = false
	Engine.physics_ticks_per_second = 60 * STEPS_PER_FRAME
	Engine.time_scale = float(Engine.physics_ticks_per_second) / STEPS_PER_SECOND
	var reads := await measure(Bot.Policy.READS)
	var wrong := await measure(Bot.Policy.WRONG)
	var ignores := await measure(Bot.Policy.IGNORES)
	Progress.enabled = true
	expect_eq(reads.wins, SEEDS)
	expect_lt(ignores.wins, SEEDS / 4.0)
	expect(ignores.wins <= wrong.wins and wrong.wins <= reads.wins)
	expect_gt(wrong.per_minute, reads.per_minute * 1.5)
	expect_gt(ignores.per_minute, wrong.per_minute * 1.5)
