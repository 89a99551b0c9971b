class_name LadderShots
extends ShotStage
## The ladder's screens, and a fight on each of its grounds.

var _ladder: Ladder


func list() -> Dictionary[String, Callable]:
	return {"ladder_screens": _screens, "ladder_party": _party, "ladder_ground": _grounds}


func _screens() -> void:
	await _open_at(4)
	await camera.snap("_camp")
	_ladder.camp.close()
	await wait(0.1)
	await camera.snap("_gate")
	for won: bool in [true, false]:
		await _open_at(11 if won else 2)
		_ladder.run.lives = 1
		await _fight()
		while is_instance_valid(bout):
			var losers: Array = bout.waves.encounter.get_enemies() if won else [bout.player.fighter]
			for loser: BattleFighter in losers:
				loser.take_hit(loser.max_health, null)
			await wait(0.1)
		await wait(1.0)
		await camera.snap("_won" if won else "_lost")


func _party() -> void:
	for device: int in [BattleInput.DEVICE_KEYBOARD, 0, 1, 2]:
		Seats.take(device)
	await _open_at(10)
	BotGamepad.new().tap(&"ui_accept")
	await wait(0.1)
	await camera.snap("_camp")
	await _fight()
	await wait(2.5)
	await camera.snap("_fight")
	get_tree().unload_current_scene()
	Seats.clear()


func _grounds() -> void:
	for rung: int in [0, 1, 2, 3, 4, 5, 11]:
		await _open_at(rung)
		var ground := _ladder.rungs.all[rung].ground.resource_path.get_file().get_basename()
		_ladder.rungs.all[rung].escort = 0
		await _fight()
		add_bot()
		var foe := bout.waves.standing[0].brain
		await wait(3.0)
		await until(func() -> bool: return foe.get_telegraph().get("progress", 0.0) > 0.6)
		await camera.snap("_" + ground)


# At the camp before that rung, with a master's sword and the artifacts of the rungs before.
func _open_at(rung: int) -> void:
	_ladder = Launch.open("ladder", SEED)
	_ladder.book.specialty = &"sword"
	_ladder.book.set_level(&"sword", 9)
	var run := LadderRun.new(SEED, _ladder.records.players)
	run.climbed = rung
	run.seconds = rung * 80
	var flags: BattleAdventure = _ladder.records.get_node(^"Flags")
	for player: int in run.artifacts.size():
		for item: Dictionary in flags.draw_items(&"artifact", rung, player):
			run.artifacts[player].append(item.id)
	_ladder.records.keep(run)
	_ladder.gate.resumed.emit()
	await wait(0.4)


func _fight() -> void:
	_ladder.camp.hide()
	_ladder.camp.broken.emit()
	bout = _ladder.fight
	await until(func() -> bool: return not bout.waves.standing.is_empty())
