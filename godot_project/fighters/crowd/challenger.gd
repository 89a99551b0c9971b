extends EnemyBrain
## A brain that leaves the rank and file alone whenever the player comes near.

## Metres within which it turns on the player.
@export var challenge_range := 8.0


func _pick_target(candidates: Array[BattleFighter]) -> Node:
	var here: Vector3 = get_parent().global_position
	for candidate: BattleFighter in candidates:
		var body: Node3D = candidate.get_body()
		if body is Player and here.distance_to(body.global_position) < challenge_range:
			return candidate
	return null
