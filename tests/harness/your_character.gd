extends "tutorial.gd"
## Plays a "Your own character" page, at res://page.md, with the keyboard.

var _player: Node
var _bandit: Node
var _fighter: BattleFighter
var _foe: BattleFighter
var _checks := {}


func _fight(scene: Node) -> bool:
	_begin(scene)
	await _wait(0.2)
	await _walk_and_jump()
	await _launch_and_follow()
	await _roll()
	await _take_a_blow()
	_foe.get_brain().attacks_by_itself = false
	_checks.lets_go = await _guard_comes_down_after_a_pause(_fighter)
	_checks.hud = scene.get_node("FightHud").fighter == _fighter
	print(_checks)
	return _checks.values().all(func(it): return it)


func _begin(scene: Node) -> void:
	_player = scene.get_node("Player")
	_bandit = scene.get_node("Bandit")
	_fighter = _player.get_node("BattleFighter")
	_foe = _bandit.get_node("BattleFighter")
	root.add_child(scene)
	# It comes, and holds its blows until they are wanted.
	_foe.get_brain().attacks_by_itself = false


func _walk_and_jump() -> void:
	var start := _place(_player)
	var bandits_start := _place(_bandit)
	_set_key(KEY_LEFT, true)
	await _wait(0.1)
	var before := _place(_player).x
	await _wait(0.1)
	var speed: float = (before - _place(_player).x) / 0.1
	_checks.walks_at_its_own_speed = absf(speed / (_player.SPEED / _meter()) - 1.0) < 0.02
	_checks.faces_its_way = _fighter.facing.x < -0.9
	_checks.meets_the_ledge = await _within(2.0, _player.is_on_wall)
	_set_key(KEY_SPACE, true)
	_checks.jumps = await _within(0.2, func(): return _fighter.get_state() == &"air")
	_set_key(KEY_SPACE, false)
	await _wait(0.3)
	_set_key(KEY_LEFT, false)
	await _within(2.0, _is_on_floor)
	await _wait(0.1)
	_checks.stands_on_the_ledge = (
		_place(_player).y > start.y + 0.5 and _fighter.get_state() == &"idle"
	)
	await _within(5.0, _close_in)
	_checks.comes_down = absf(_place(_player).y - start.y) < 0.05
	_checks.the_bandit_comes = _place(_bandit).x < bandits_start.x - 0.5


## Holds the arrows that lead to the bandit, until it is in reach.
func _close_in() -> bool:
	var way := _place(_bandit) - _place(_player)
	var is_there: bool = way.length() < 1.8 and _is_on_floor()
	var arrows := {KEY_RIGHT: way.x, KEY_LEFT: -way.x, KEY_DOWN: way.z, KEY_UP: -way.z}
	for key in arrows:
		_set_key(key, not is_there and arrows[key] > 0.4)
	return is_there


func _launch_and_follow() -> void:
	var hits := []
	_fighter.hit_dealt.connect(func(hit): hits.append([hit.move, _is_on_floor()]))
	var ground := _place(_bandit).y
	for key in _combo:
		await _tap(key)
	_checks.launches = await _within(1.0, func(): return _place(_bandit).y > ground + 1.0)
	_checks.lands_the_combo = _fighter.tracker.book.get_mastery(&"rising_strike") > 0
	_set_key(KEY_SPACE, true)
	await _within(0.5, func(): return not _is_on_floor())
	_set_key(KEY_SPACE, false)
	await _wait(0.1)
	await _tap(KEY_J)
	_checks.hits_in_the_air = [&"air_light", false] in hits
	_checks.both_land = await _within(
		3.0, func(): return _is_on_floor() and absf(_place(_bandit).y - ground) < 0.05
	)
	await _within(2.0, func(): return _fighter.get_state() == &"idle")


func _roll() -> void:
	var start := _place(_player)
	_set_key(KEY_LEFT, true)
	await _wait(0.05)
	_set_key(KEY_SHIFT, true)
	var rolls := await _within(0.2, func(): return _fighter.get_state() == &"dodge")
	_set_key(KEY_SHIFT, false)
	_set_key(KEY_LEFT, false)
	await _wait(0.6)
	_checks.rolls = rolls and start.x - _place(_player).x > 3.0


func _take_a_blow() -> void:
	_foe.get_brain().attacks_by_itself = true
	var health := _fighter.health
	_checks.is_hit = await _within(10.0, func(): return _fighter.health < health)
	var start := _place(_player)
	var away := (start - _place(_bandit)).normalized()
	await _wait(0.5)
	_checks.is_knocked_back = (_place(_player) - start).dot(away) > 0.3


func _is_on_floor() -> bool:
	return _player.is_on_floor()


func _meter() -> float:
	return _fighter.get_arena().pixels_per_meter if _player is Node2D else 1.0


## In metres, with +Y up.
func _place(body: Node) -> Vector3:
	if body is Node3D:
		return body.position
	return Vector3(body.position.x, -body.position.y, 0.0) / _meter()


func _wait(seconds: float) -> void:
	await _within(seconds, func(): return false)


func _within(seconds: float, condition: Callable) -> bool:
	for frame in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame
		if condition.call():
			return true
	return false
