extends "res://field.gd"
## The same field with enemies in GDScript. One loop steps them all, which is cheaper than a
## `_physics_process` for each, and they find their neighbours in a shared grid.

const Enemy := preload("res://scripted_enemy.gd")
const OPPONENT_SPEED := 5.5

var _enemies: Array[Enemy] = []
var _opponents: Array[Enemy.Target] = []
var _cells: Dictionary[Vector2i, Array] = {}
var _every: int


## They look at their neighbours once in `every` steps.
func _init(enemies: int, every: int) -> void:
	super(enemies)
	_every = every
	for group: int in groups:
		_opponents.append(Enemy.Target.new())
		_opponents[group].position = home_of(group)
		add_child(_opponents[group])
	for number: int in count:
		var enemy := Enemy.new()
		enemy.position = start_of(place_of(number))
		enemy.target = _opponents[place_of(number) % groups]
		_enemies.append(enemy)
		add_child(enemy)


func step() -> void:
	for group: int in range(steps % ROUND, groups, ROUND):
		var heading := heading_of(group) * OPPONENT_SPEED
		_opponents[group].velocity = Vector3(heading.x, 0.0, heading.y)
	for opponent: Enemy.Target in _opponents:
		opponent.here = opponent.position + opponent.velocity * DELTA
		opponent.position = opponent.here
	if steps % _every == 0:
		_count()
		for enemy: Enemy in _enemies:
			if enemy.state != Enemy.State.TELEGRAPH:
				enemy.keep_apart(_cells)
	for enemy: Enemy in _enemies:
		enemy.step(DELTA)
	steps += 1


func describe() -> String:
	return "%.0f%% move, %.1f%% telegraph; %.0f%% of the opponents are hurt" % _activity()


func is_lively() -> bool:
	var shares := _activity()
	return shares[0] >= 50 and shares[1] >= 1 and shares[2] > 50


func _count() -> void:
	_cells.clear()
	for enemy: Enemy in _enemies:
		var here := enemy.global_position
		var cell := Vector2i(floori(here.x / Enemy.CELL), floori(here.z / Enemy.CELL))
		var places: Variant = _cells.get(cell)
		enemy.here = here
		if places == null:
			_cells[cell] = [here]
		else:
			places.append(here)


func _activity() -> Array[float]:
	return [
		share(_enemies, func(it: Enemy) -> bool: return it.velocity.length() > 0.1),
		share(_enemies, func(it: Enemy) -> bool: return it.state == Enemy.State.TELEGRAPH),
		share(_opponents, func(it: Enemy.Target) -> bool: return it.damage > 0.0) * ENEMIES_EACH,
	]
