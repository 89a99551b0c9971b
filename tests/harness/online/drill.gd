extends "peer.gd"
## A player makes a combo on the beat, or parries, again and again, timing each press by what their
## own process shows and with the same seeded error. The process that runs the fight counts.

const COMBO := &"river_of_steel"
const NOISE := 0.15
## The middle of the parry window, before the blow.
const PARRY_LEAD := 0.09

var _foe: BattleFighter
var _moves := 0


func furnish():
	var body := new_enemy("Foe", &"bandit", Vector3(0, 0, -1.5))
	_foe = body.get_node("BattleFighter")
	_foe.max_health = 1e6
	_foe.max_poise = 1e6
	_foe.move_speed = 0.01
	body.get_node("EnemyBrain").attacks_by_itself = false
	arena.add_child(body)
	if is_server():
		heroes.child_entered_tree.connect(_coach, CONNECT_DEFERRED)


func play():
	dice.seed = 5
	hero.move_started.connect(func(_move): _moves += 1)
	await wait(2.0)
	for attempt in int(settings.tries):
		if settings.drill == "combos":
			await _make_combo()
		else:
			await _parry()
	await wait(2.0)
	say("end")


func _noise() -> float:
	return (dice.randf() - dice.randf()) * NOISE


func _make_combo():
	await wait(1.8)
	var steps: Array = hero.tracker.book.get_combo(COMBO).steps
	for step: Dictionary in steps:
		var before := _moves
		hero.tap(step.key)
		for frame in 20:
			if _moves == before:
				await physics_frame
		var beat := hero.get_beat()
		await wait((beat.get("opens_in", 0.0) + beat.get("closes_in", 0.0)) / 2.0 + _noise())


func _parry():
	await _foe.get_brain().telegraph_started
	var blow: float = arena.get_time() + _foe.get_brain().get_telegraph().get("seconds_left", 0.0)
	var press := blow - PARRY_LEAD + _noise()
	while arena.get_time() < press:
		await physics_frame
	hero.tap(ComboTracker.GUARD_KEY)


func _coach(body: Node3D):
	var pupil: BattleFighter = body.get_node("BattleFighter")
	pupil.immortal = true
	pupil.max_stamina = 1e6
	pupil.tracker.finisher_started.connect(func(id): _count(id == COMBO))
	pupil.hit_taken.connect(func(hit): _count(hit.answer == &"parried"))
	await wait(3.0)
	for attempt in int(settings.tries) if settings.drill == "parries" else 0:
		_foe.revive()
		pupil.revive()
		_foe.get_body().position = body.position + Vector3(0, 0, -1.5)
		pupil.facing = Vector2.UP
		_foe.get_brain().target = body
		await wait(0.8)
		_foe.get_brain().order_attack(&"bandit_slash")
		await wait(1.7)


func _count(is_made: bool):
	if is_made:
		say("made")
