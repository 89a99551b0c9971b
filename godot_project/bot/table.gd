class_name BotTable
extends Node
## Plays fights over many seeds, with each kind of player, and prints how they went.

## A scene that is no Bout brings a BotTrial of its own.
const OWN_TRIAL := "res://scenes/%s/bot/trial.gd"
## Each is `SCENE[:PART][@LEVEL]`.
const FIGHTS: Array[String] = [
	"village",
	"village:Leader@6",
	"duel",
	"wilds:Fen/Encounters/Den@3",
	"wilds:Delve/Encounters/Hideout@4",
	"wilds:Keep/Encounters/Yard@5",
	"wilds:Hall/Encounters/Throne@5",
]
## Each is `POLICY[:STYLE][@TELEGRAPH_SCALE]`.
const PLAYERS: Array[String] = ["masher", "masher:magic", "imprecise", "beginner@1.6"]


## The name, what follows the colon, and the number after the @.
static func split(text: String) -> Array:
	var head := text.get_slice("@", 0)
	var number := text.get_slice("@", 1).to_float() if "@" in text else 1.0
	return [head.get_slice(":", 0), head.get_slice(":", 1) if ":" in head else "", number]


## The wins, and the means of the other figures, over seeds from 1 up.
func measure(fight: String, player: String, seeds: int) -> Dictionary:
	var where := split(fight)
	var who := split(player)
	var sums := {"wins": 0, "untouched": 0, "waves": 0.0, "damage": 0.0, "seconds": 0.0}
	for random_seed: int in range(1, seeds + 1):
		var trial := _make_trial(where[0])
		trial.policy = Bot.Policy[who[0].to_upper()]
		trial.style = who[1]
		trial.telegraph_scale = who[2]
		trial.level = int(where[2])
		trial.random_seed = random_seed
		add_child(trial)
		await get_tree().process_frame
		await trial.play(where[0], where[1])
		sums.wins += int(trial.won)
		sums.untouched += int(trial.won and trial.damage == 0.0)
		for figure: String in ["waves", "damage", "seconds"]:
			sums[figure] += float(trial.get(figure)) / seeds
		trial.queue_free()
	return sums


## Returns false, having said why, at a fight that can't be played or that none of the players can.
func print_rows(fights: Array, players: Array, seeds: int) -> bool:
	print("| Fight | Player | Wins | Untouched | Waves | Damage taken | Seconds |")
	print("|---|---|---|---|---|---|---|")
	for fight: String in fights:
		# Held, so that it is read only once.
		var packed: PackedScene = load(LaunchOptions.path_of(split(fight)[0]))
		var able := _who_can_play(packed, fight, players)
		if able.is_empty():
			printerr("No table for `%s`: check its part, and the players' styles." % fight)
			return false
		for player: String in able:
			var it := await measure(fight, player, seeds)
			var row := [fight, player, it.wins, seeds, it.untouched, it.waves]
			row.append_array([it.damage, it.seconds])
			print("| %s | %s | %d of %d | %d | %.1f | %.0f | %.0f |" % row)
	return true


func _who_can_play(packed: PackedScene, fight: String, players: Array) -> Array:
	var trial := _make_trial(split(fight)[0])
	var scene := packed.instantiate()
	var has_style := func(player: String) -> bool:
		return split(player)[1].is_empty() or trial.has_style(split(player)[1])
	var able := players.filter(has_style) if trial.can_play(scene, split(fight)[1]) else []
	scene.free()
	trial.free()
	return able


func _make_trial(scene_name: String) -> BotTrial:
	var own := OWN_TRIAL % scene_name
	return load(own).new() if ResourceLoader.exists(own) else BotTrial.new()
