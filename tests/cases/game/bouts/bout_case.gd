class_name BoutCase
extends ScreenCase
## For cases that play the game's own scenes.

var bout: Bout


func open(scene: String, random_seed := 1) -> void:
	bout = Launch.open(scene, random_seed)
	arena = bout.arena
	fighter = bout.player.fighter
	book = bout.player.book
	await settle()


func add_bot(policy := Bot.Policy.READS) -> Bot:
	var bot := Bot.new(bout.player)
	bot.policy = policy
	bot.quarry = bout.waves.encounter.get_enemies
	bout.add_child(bot)
	return bot


func fell_the_standing() -> void:
	for enemy in bout.waves.standing:
		enemy.fighter.take_hit(100000.0, null)


## Fells every foe as it enters, until the condition holds.
func fell_until(condition: Callable) -> void:
	var sweep = func():
		var met = condition.call()
		if not met:
			fell_the_standing()
		return met
	await until(sweep, 120.0)


func first_foe() -> Enemy:
	await until(func(): return not bout.waves.standing.is_empty(), 20.0)
	return bout.waves.standing[0]


func until_words(text: String, limit := 10.0) -> bool:
	return await until(func(): return text in words(bout), limit, text)


func until_result(limit := 5.0) -> void:
	await until(get_tree().is_paused, limit, "the result")
