class_name JourneyStage
extends Resource
## One stop on the journey's route.

@export var title := ""
## Its file's name is its id in the save.
@export_file("*.tscn") var scene := ""
## The line that leads to it, told after the victory before.
@export_multiline var story := ""
## A hero who has no journey yet, but this level in some style, begins here. 0 is never.
@export var starts_at_level := 0


func get_id() -> String:
	return ResourceUID.ensure_path(scene).get_file().get_basename()
