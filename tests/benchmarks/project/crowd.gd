extends "res://field.gd"
## Riposte's enemies, of mixed archetypes, and opponents who walk about and strike at them. Nobody
## dies, so that the crowd keeps its size. The arena has its default settings, walls included.

const MIX: Array[StringName] = [
	&"bandit",
	&"archer",
	&"bandit",
	&"shield_bearer",
	&"direwolf",
	&"bandit",
	&"rabbit",
	&"wild_boar"
]

var _arena := BattleArena.new()
var _effects := BattleEffects.new()
var _opponents: Array[BattleFighter] = []
var _enemies: Array[BattleFighter] = []
var _bodies: Array[Node3D] = []
var _shift := Vector3(0.03, 0.0, 0.02)


func _init(enemies: int, collides: bool) -> void:
	super(enemies)
	_arena.update_mode = BattleArena.UPDATE_MANUAL
	_arena.add_child(_effects)
	add_child(_arena)
	if collides:
		add_child(new_floor())
	for group: int in groups:
		_opponents.append(_add(home_of(group), collides))
		_opponents[group].max_poise = 1e6
	for number: int in count:
		var brain := EnemyBrain.new()
		brain.archetype = MIX[place_of(number) % MIX.size()]
		_enemies.append(_add(start_of(place_of(number)), collides))
		_bodies.append(_enemies[number].get_parent())
		_bodies[number].add_child(brain)


func step() -> void:
	var round_number := steps / ROUND
	for group: int in range(steps % ROUND, groups, ROUND):
		_opponents[group].move_direction = heading_of(group)
		if (round_number + group) % 3 == 0:
			_opponents[group].tap(ComboTracker.LIGHT_KEY)
		var victim := _enemies[group * ENEMIES_EACH + round_number % ENEMIES_EACH]
		_effects.apply(&"bleed", null, victim, 30.0)
	_arena.advance(DELTA)
	steps += 1


## The floor: it only reads and sets the same bodies' positions. A second call moves them back.
func nudge() -> void:
	var shift := _shift
	for body: Node3D in _bodies:
		body.position = body.global_position + shift
	_shift = -shift


func describe() -> String:
	var form := "%.0f%% have a target, %.0f%% move, %.1f%% attack, %.0f%% bleed"
	return (form + "; %.0f%% of the opponents are hurt") % _activity()


func is_lively() -> bool:
	var shares := _activity()
	return (
		shares[0] >= 95
		and shares[1] >= 50
		and shares[2] >= 2
		and shares[3] >= 25
		and shares[4] > 50
	)


func _activity() -> Array[float]:
	return [
		share(
			_enemies,
			func(it: BattleFighter) -> bool: return it.get_brain().get_current_target() != null
		),
		share(_enemies, func(it: BattleFighter) -> bool: return it.get_velocity().length() > 0.1),
		share(_enemies, func(it: BattleFighter) -> bool: return it.get_state() == &"attack"),
		share(_enemies, func(it: BattleFighter) -> bool: return _effects.has_effect(&"bleed", it)),
		(
			share(_opponents, func(it: BattleFighter) -> bool: return it.health < it.max_health)
			* ENEMIES_EACH
		),
	]


func _add(at: Vector3, collides: bool) -> BattleFighter:
	var body := new_character() if collides else Node3D.new()
	var fighter := BattleFighter.new()
	fighter.max_health = 1e6
	body.position = at
	body.add_child(fighter)
	_arena.add_child(body)
	return fighter
