class_name Teaching
extends Node
## One card that a Teacher shows. Each scene's own kind says when it is due.

const GROUP := &"teachings"

@export var heading := ""
@export_multiline var advice := ""
## Empty: the same advice.
@export_multiline var gamepad_advice := ""
## Empty: the same advice.
@export_multiline var touch_advice := ""
## Shown as key caps.
@export var actions: Array[StringName] = []
## After it has been shown for so many seconds it gives way. With 0 it waits for the deed.
@export var patience := 0.0

var shown_for := 0.0

var _is_finished := false


func _enter_tree() -> void:
	add_to_group(GROUP)


func get_advice() -> String:
	if InputPrompts.touch_in_use and touch_advice:
		return touch_advice
	return gamepad_advice if InputPrompts.gamepad_in_use and gamepad_advice else advice


## It is not shown again.
func finish() -> void:
	if _get_memory() == null:
		_is_finished = true
	elif not is_finished():
		_get_memory().set_flag(_get_flag())


func is_finished() -> bool:
	return _get_memory().has_flag(_get_flag()) if _get_memory() else _is_finished


# Override: whose save keeps it finished. With none, it is taught again on each visit.
func _get_memory() -> BattleAdventure:
	return null


func _get_flag() -> StringName:
	return StringName("taught_" + name.to_snake_case())
