class_name GuideStep
extends Teaching
## One card of the guide. Its topic says when it is shown, and what finishes it.

enum Topic {
	WALK,
	ENTER,
	JOIN,
	LOCK,
	REACT,
	VARY,
	ACT,
	ARMOR,
	BEAM,
	FINISH,
	ESCAPE,
	FALL,
	HOME,
	SIEGE,
	CLOCK,
	FOE_ROLLS,
	DENY,
	SAVE
}

@export var topic := Topic.WALK


func _get_memory() -> BattleAdventure:
	return get_parent().purse
