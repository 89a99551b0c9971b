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


func scene_of(cue: FeedbackCue) -> PackedScene:
	return (cue.scene_2d if _fight.space.is_flat else cue.scene_3d) if cue else null
