class_name WildsFlag
extends Node
## Joins a region's signals to the adventure's flags, which objectives count and the save keeps.

## The flag has just gone up, here or as a reward.
signal raised
## The flag is up in the save that was loaded.
signal recalled

@export var flag: StringName

@onready var _adventure := Wilds.of(self).adventure


func _ready() -> void:
	_adventure.flag_changed.connect(_on_flag_changed)
	_adventure.loaded.connect(_on_loaded)


func raise() -> void:
	if not _adventure.has_flag(flag):
		_adventure.report(flag)


func _on_flag_changed(changed: StringName, value: int) -> void:
	if changed == flag and value > 0:
		raised.emit()


func _on_loaded() -> void:
	if _adventure.has_flag(flag):
		recalled.emit()
