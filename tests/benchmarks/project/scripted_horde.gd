extends "res://scripted_crowd.gd"
## The GDScript crowd among walls, each with a NavigationAgent that gets a new path twice a second.

const Walls := preload("res://walls.gd")


func _init(enemies: int) -> void:
	super(enemies, 1)
	for enemy: Enemy in _enemies:
		enemy.position = Walls.beside(enemy.position)
		enemy.agent = NavigationAgent3D.new()
		enemy.add_child(enemy.agent)


func step() -> void:
	for number: int in range(steps % ROUND, count, ROUND):
		_enemies[number].agent.target_position = _enemies[number].target.here
	super()


## Going round, they strike less often than in the open.
func is_lively() -> bool:
	var shares := _activity()
	return shares[0] >= 50 and shares[1] >= 0.5 and shares[2] > 50
