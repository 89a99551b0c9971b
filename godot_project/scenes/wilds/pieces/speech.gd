class_name WildsSpeech
extends Node
## Something to say, and the point in the story at which it is due.

@export var speaker := ""
## Whose portrait is shown.
@export var figure: StringName
@export_multiline var pages: PackedStringArray
## Reported once it has been heard. It is not said again.
@export var reports: StringName

@export_group("Due")
## Empty: at any time.
@export var objective: StringName
@export_enum("available", "active", "done") var state := "active"
## The step of an active objective, or -1 for any.
@export var step := -1

@onready var _wilds := Wilds.of(self)


func is_due() -> bool:
	if reports and _wilds.adventure.has_flag(reports):
		return false
	if objective.is_empty():
		return true
	var progress := _wilds.adventure.get_objective(objective)
	return progress.state == state and step in [-1, progress.step]


## Does nothing unless it is due, nor while it is being said.
func say() -> void:
	if is_due() and not _wilds.screens.finished.is_connected(_on_heard):
		_wilds.screens.finished.connect(_on_heard, CONNECT_ONE_SHOT)
		_wilds.screens.talk(speaker, pages, figure)


func _on_heard() -> void:
	if reports:
		_wilds.adventure.report(reports)
