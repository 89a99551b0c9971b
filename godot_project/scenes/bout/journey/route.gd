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


## The stages after a fight, of which the sequel is the last.
func get_after(fight: JourneyStage) -> Array[JourneyStage]:
	var later: Array[JourneyStage] = fights.slice(fights.find(fight) + 1)
	later.append(sequel)
	return later
