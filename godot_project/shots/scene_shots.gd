class_name SceneShots
extends ShotStage
## The four scenes, as the bot plays them.


func list() -> Dictionary[String, Callable]:
	return {
		"village_first_minute": _first_minute,
		"village": _village,
		"training": _training,
		"duel": _duel,
		"battlefield": _battlefield,
	}


func _first_minute() -> void:
	await open("village")
	InputPrompts.gamepad_in_use = false
	await wait(1.0)
	await camera.snap()
	add_bot()
	var lessons: Lessons = bout.get_node(^"Lessons")
	await until(
		func() -> bool: return lessons.current != null and lessons.current.deed == Lesson.Deed.BEAT
	)
	await until_signal(bout.player.fighter.move_activated)
	await camera.snap("_beat")


func _village() -> void:
	await open("village")
	add_bot()
	await until(
		func() -> bool: return bout.waves.index == 5 and bout.waves.standing.size() > 2, 300
	)
	await until_signal(bout.player.fighter.finisher_landed)
	await wait(0.25)
	await camera.snap()


func _training() -> void:
	var training: Training = Launch.open("training")
	await wait(0.2)
	training.demonstrate(&"river_of_steel")
	await until_signal(training.fighter.finisher_landed)
	await wait(0.1)
	await camera.snap()


func _duel() -> void:
	await open("duel")
	var bot := add_bot()
	await play_until_form(bot, 0.5)
	await camera.snap("_form_card")
	bot.set_physics_process(true)
	var warlord := bout.waves.standing[0].brain
	await until(func() -> bool: return warlord.get_state() == &"stagger")
	await until_signal(bout.player.fighter.finisher_landed)
	await wait(0.1)
	await camera.snap()
	await until(func() -> bool: return warlord.get_phase() == 1, 200.0)
	await until(_is_burning)
	await wait(0.5)
	await camera.snap("_second_phase")
	await until(func() -> bool: return warlord.get_phase() == 2, 200.0)
	await until(_is_ultimate.bind(warlord))
	bot.free()
	await until(func() -> bool: return warlord.get_telegraph().get("progress", 0.0) > 0.7)
	await camera.snap("_ultimate")


func _battlefield() -> void:
	await open("battlefield")
	await wait(1.5)
	await camera.snap("_armies")
	var bot := add_bot()
	await wait(6.0)
	await play_until_form(bot, 0.5)
	await camera.snap()
	camera.copy_in_grey()


func _is_burning() -> bool:
	return bout.arena.get_projectiles().any(func(it: Dictionary) -> bool: return it.look == &"fire")


func _is_ultimate(brain: EnemyBrain) -> bool:
	var telegraph := brain.get_telegraph()
	return not telegraph.is_empty() and brain.get_form(telegraph.move).get("ultimate", false)
