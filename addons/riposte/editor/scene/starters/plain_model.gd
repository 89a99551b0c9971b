extends Node
## Stands in for your animations: it hides the dead, and in 2D turns and lifts the model.

@onready var fighter: BattleFighter = $"../Fighter"


func _process(_delta: float) -> void:
	set(&"visible", fighter.is_alive())
	var arena := fighter.get_arena()
	if not arena or get_parent() is not Node2D:
		return
	if arena.view == BattleArena.VIEW_SIDE_ON:
		var side := -1.0 if fighter.facing.x < 0.0 else 1.0
		set(&"scale", get(&"scale").abs() * Vector2(side, 1.0))
	else:
		set(&"rotation", fighter.facing.angle())
		set(&"position", Vector2.UP * fighter.get_height() * arena.pixels_per_meter)
