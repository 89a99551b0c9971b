class_name FeedbackCues
extends RefCounted
## Looks cues up: in the designer's map, then in the built-in one, then in a more general cue.

var _fight: FightFeedback


func _init(fight: FightFeedback) -> void:
	_fight = fight


## The cue for a key of one of [FeedbackMap]'s tables, or null. What it leaves unset comes from
## `general`.
func find(table: StringName, key: StringName, general: FeedbackCue = null) -> FeedbackCue:
	var own: FeedbackCue = _fight.map.get(table).get(key) if _fight.map else null
	var shipped: FeedbackCue = _fight.built_in.get(table).get(key) if _fight.built_in else null
	return FeedbackCue.layer(FeedbackCue.layer(own, shipped), general)


func event(key: StringName) -> FeedbackCue:
	return find(&"events", key)


## The cue for a move's id, or else for its clip. `moment` is empty, or such as "/hit".
func find_move(
	fighter: BattleFighter, move: StringName, moment: String, general: FeedbackCue
) -> FeedbackCue:
	if (
		move.is_empty()
		or not ((_fight.map and _fight.map.moves) or (_fight.built_in and _fight.built_in.moves))
	):
		return general
	var clip: StringName = fighter.get_move(move).get("clip", move)
	return find(&"moves", move + moment, find(&"moves", clip + moment, general))


func scene_of(cue: FeedbackCue) -> PackedScene:
	return (cue.scene_2d if _fight.space.is_flat else cue.scene_3d) if cue else null
