class_name JourneyRoute
extends Resource
## The journey's fights in order, and where it points at its end.

## Each is a scene that inherits bout_base.tscn.
@export var fights: Array[JourneyStage] = []
@export var sequel: JourneyStage


## The fight that is played in this scene file, or null.
func find_fight(scene: String) -> JourneyStage:
	for fight: JourneyStage in fights:
		if ResourceUID.ensure_path(fight.scene) == scene:
			return fight
	return null


## The fights, and then the sequel.
func get_all() -> Array[JourneyStage]:
	var stages: Array[JourneyStage] = fights.duplicate()
	stages.append(sequel)
	return stages


func get_after(fight: JourneyStage) -> Array[JourneyStage]:
	return get_all().slice(fights.find(fight) + 1)
