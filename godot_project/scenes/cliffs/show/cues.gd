@tool
extends FeedbackPart
## Lays this scene's own cues over the map that it shares with the wilds.

@export var own: FeedbackMap


func begin() -> void:
	fight.map = fight.map.duplicate()
	for table in FeedbackMap.MOMENTS:
		fight.map.set(table, own.get(table).merged(fight.map.get(table)))
