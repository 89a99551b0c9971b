extends "your_character.gd"
## Plays the side-on tutorial, at res://page.md, with the keyboard. Its data is the project's.

var _moves := []
var _hits := []
var _bounces := []


func _fight(scene: Node) -> bool:
	_begin(scene)
	_fighter.move_started.connect(_moves.append)
	_fighter.hit_dealt.connect(func(hit): _hits.append(hit.move))
	_fighter.bounced.connect(func(): _bounces.append(_place(_player)))
	await _wait(0.2)
	await _cross_the_embers(_place(scene.get_node("Embers")).x)
	await _slash_up_and_dash()
	await _throw_a_fireball()
	await _within(5.0, _close_in)
	await _launch_and_follow()
	print(_checks)
	return _checks.values().all(func(it): return it)


func _cross_the_embers(embers: float) -> void:
	_set_key(KEY_D, true)
	await _within(2.0, func(): return _place(_player).x > embers - 2.2)
	_set_key(KEY_SPACE, true)
	await _within(1.0, func(): return _place(_player).x > embers - 0.6)
	await _press_with(KEY_S, KEY_J)
	await _within(2.0, _is_on_floor)
	_set_key(KEY_SPACE, false)
	_set_key(KEY_D, false)
	_checks.bounces = _moves == [&"down_slash"] and _bounces.size() == 1
	_checks.crosses = _place(_player).x > embers + 1.0 and _fighter.health == _fighter.max_health
	await _wait(1.2)


func _slash_up_and_dash() -> void:
	await _press_with(KEY_W, KEY_J)
	await _wait(1.2)
	_checks.slashes_up = _moves[-1] == &"up_slash"
	await _tap(KEY_SPACE)
	var start := _place(_player)
	_set_key(KEY_SHIFT, true)
	await _wait(0.18)
	_set_key(KEY_SHIFT, false)
	var way := _place(_player) - start
	_checks.dashes = _moves[-1] == &"air_dash" and way.x > 2.0 and absf(way.y) < 0.2
	await _wait(1.5)


func _throw_a_fireball() -> void:
	for change in [[KEY_S, true], [KEY_D, true], [KEY_S, false]]:
		_set_key(change[0], change[1])
		await _wait(0.05)
	await _tap(KEY_J)
	_set_key(KEY_D, false)
	_checks.fireball = await _within(2.0, func(): return &"fireball_motion" in _hits)
	await _wait(1.2)


func _press_with(direction: Key, key: Key) -> void:
	for change in [[direction, true], [key, true], [key, false], [direction, false]]:
		_set_key(change[0], change[1])
		await _wait(0.04)


## Only a body's own script can make `is_on_floor` true.
func _is_on_floor() -> bool:
	return _fighter.get_height() == 0.0
