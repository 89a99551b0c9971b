class_name WildsSummons
extends Node2D
## Brings in the help that an encounter's foes call for, at each of its markers in turn.

@export var encounter: BattleEncounter
## The scene for each archetype.
@export var scenes: Dictionary[StringName, PackedScene]

var _turn := 0

@onready var _markers := get_children()


func _ready() -> void:
	encounter.enemy_entered.connect(_listen_to)


func _listen_to(fighter: BattleFighter) -> void:
	fighter.get_brain().allies_called.connect(_bring)


func _bring(archetype: StringName, count: int) -> void:
	for index: int in count:
		var enemy: WildsFoe = scenes[archetype].instantiate()
		enemy.position = _markers[_turn % _markers.size()].position
		_turn += 1
		add_child(enemy)
		# They come for the hero, from as far off as their kind can see.
		enemy.brain.notice_range = 0.0
		encounter.add_enemy(enemy.fighter)
