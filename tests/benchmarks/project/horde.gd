extends "res://crowd.gd"
## The same crowd among walls. Each enemy is told whom to chase, as an encounter's are.

const Walls := preload("res://walls.gd")


func _init(enemies: int) -> void:
	super(enemies, false)
	for number: int in count:
		_bodies[number].position = Walls.beside(_bodies[number].position)
		var brain: EnemyBrain = _bodies[number].get_child(-1)
		brain.target = _opponents[place_of(number) % groups]


func describe() -> String:
	return super() + "; %.0f%% have a wall in their way, %.1f%% are in one" % _among_walls()


func is_lively() -> bool:
	var shares := _among_walls()
	return super() and shares[0] >= 12 and shares[1] == 0


func _among_walls() -> Array[float]:
	var is_walled_off := func(number: int) -> bool:
		var goal: Node3D = _opponents[place_of(number) % groups].get_parent()
		return Walls.is_between(_bodies[number].position, goal.position)
	return [
		share(range(count), is_walled_off),
		share(_bodies, func(it: Node3D) -> bool: return Walls.is_in_wall(it.position)),
	]
