class_name WildsTrial
extends Node
## Runs an encounter against a timed objective: either one's failure ends the other.

@export var encounter: BattleEncounter
@export var objective: StringName
## Reported when the encounter is cleared.
@export var victory: StringName

@onready var _adventure := Wilds.of(self).adventure


func _ready() -> void:
	encounter.started.connect(_on_started)
	encounter.cleared.connect(_adventure.report.bind(victory))
	encounter.failed.connect(_give_up)
	_adventure.objective_failed.connect(_on_objective_failed)
	_adventure.loaded.connect(_give_up)


func _on_started() -> void:
	if not _adventure.is_done(objective):
		_adventure.start_objective(objective)


func _give_up() -> void:
	if _adventure.get_objective(objective).state == &"active":
		_adventure.abandon_objective(objective)


func _on_objective_failed(id: StringName) -> void:
	if id == objective:
		encounter.reset()
