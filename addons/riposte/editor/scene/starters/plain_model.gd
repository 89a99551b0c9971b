extends Node
## Stands in for your animations: it hides the dead, and in 2D turns and lifts the model.

@onready var fighter: BattleFighter = $"../Fighter"


func _process(_delta: float) -> void:
	set(&"visible", fighter.is_alive())
	var arena := fighter.get_arena()
	if arena and get_parent() is Node2D:
		set(&"rotation", fighter.facing.angle())
		set(&"position", Vector2.UP * fighter.get_height() * arena.pixels_per_meter)
