class_name CliffsShots
extends ShotStage
## The cliffs, as the bot climbs them.

var _cliffs: Cliffs


func list() -> Dictionary[String, Callable]:
	return {"cliffs_climb": _climb, "cliffs_summit": _summit}


func _climb() -> void:
	_cliffs = Launch.open("cliffs", SEED)
	InputPrompts.gamepad_in_use = false
	await wait(1.0)
	await camera.snap("_shore")
	_cliffs.add_child(CliffsBot.new(_cliffs))
	await _snap_move(&"rising_edge", "_combo")
	var wolf: Node2D = _cliffs.arena.get_node(^"Foes/Direwolf")
	await until(func() -> bool: return CliffsRoute.tile_of(wolf).x < 72.5)
	await camera.snap("_wolf")
	await _snap_move(&"up_slash", "_gulls")
	for bounce: String in ["_thorns", "", "_bells", "", "_drifters"]:
		await until_signal(_cliffs.hero.fighter.bounced)
		if bounce:
			await wait(0.03)
			await camera.snap(bounce)
	await until_signal(_cliffs.arena.projectile_launched)
	await wait(0.15)
	await camera.snap("_gale")


func _summit() -> void:
	_cliffs = Launch.open("cliffs", SEED)
	_cliffs.hero.global_position = _cliffs.arena.get_node(^"Checkpoints/Brazier6").global_position
	_cliffs.hero.fighter.immortal = true
	_cliffs.add_child(CliffsBot.new(_cliffs))
	await until_signal(_cliffs.summit.started)
	await wait(3.0)
	var boss := _cliffs.summit.get_enemies()[0].get_brain()
	await until(func() -> bool: return boss.get_telegraph().get("progress", 0.0) > 0.8)
	await camera.snap()
	await until(_is_breaker_near)
	await camera.snap("_fire")
	await until_signal(boss.allies_called, 120.0)
	await wait(2.5)
	await camera.snap("_gulls")
	await until_signal(_cliffs.decided, 120.0)
	await wait(2.5)
	await camera.snap("_beacon")
	await until(get_tree().is_paused)
	await camera.snap("_victory")


func _is_breaker_near() -> bool:
	return _cliffs.arena.get_projectiles().any(
		func(shot: Dictionary) -> bool:
			return shot.look == &"breaker" and shot.position.x < _cliffs.hero.position.x
	)


func _snap_move(move: StringName, ending: String) -> void:
	var fighter := _cliffs.hero.fighter
	await until(
		func() -> bool:
			var is_active: bool = fighter.get_attack_area().get("phase") == &"active"
			return is_active and fighter.get_timeline().move == move
	)
	await wait(0.02)
	await camera.snap(ending)
