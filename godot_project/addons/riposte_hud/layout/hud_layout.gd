class_name HudLayout
extends Resource
## What changes in a [HudFrame] when it has little room. Sizes are in the scene's own units.

## It applies in a frame that is narrower than this.
@export var narrower_than := 0.0
## It also applies in a frame that is shorter than this.
@export var shorter_than := 0.0
## A value for each property, named from the frame as in `Vitals:offset_right`. A node that has
## been deleted is passed over.
@export var changes: Dictionary[String, Variant] = {}


func applies_to(room: Vector2) -> bool:
	return room.x < narrower_than or room.y < shorter_than
