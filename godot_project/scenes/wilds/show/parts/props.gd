@tool
extends FeedbackPart
## The sounds and the bursts that props ask of the group `wilds_show`.

@export var bursts: Dictionary[StringName, FeedbackCue]


func sound(id: StringName, at: Vector2) -> void:
	fight.sound(Speaker.find(id), fight.space.to_meters(at))


func burst(look: StringName, at: Vector2) -> void:
	fight.give(bursts[look], FeedbackMoment.new(null, fight.space.to_meters(at)))
