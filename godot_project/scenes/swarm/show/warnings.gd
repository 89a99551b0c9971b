extends "res://effects/parts/telegraphs.gd"
## Every wraith's warning, whichever of the party it is meant for.


func _concerns_player(brain: EnemyBrain, _move: StringName) -> bool:
	return fight.is_near(brain.get_fighter())
