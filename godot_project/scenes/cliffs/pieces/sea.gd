extends Area2D
## Hurts a hero who falls in, and washes them up at the last brazier. A foe who falls in drowns.

@export var damage := 30.0


func _on_body_entered(body: Node2D) -> void:
	var fighter: BattleFighter = body.fighter
	if body is not CliffsHero:
		fighter.take_hit(fighter.max_health * 100.0, null)
		return
	fighter.take_hit(damage, null)
	if fighter.is_alive():
		body.global_position = body.respawn.get_point(fighter)
		body.velocity = Vector2.ZERO
