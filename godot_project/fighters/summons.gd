class_name Summons
extends Node
## Brings in the help that an encounter's foes call for, at each of its markers in turn.
## It goes on a Node2D or a Node3D.

@export var encounter: BattleEncounter
## The scene for each archetype.
@export var scenes: Dictionary[StringName, PackedScene]
## Whether the encounter lasts until they are down too.
@export var must_fall := true
## Metres within which they see a foe. At 0 it is as far as their kind can see.
@export var notice_range := 0.0

var _turn := 0

@onready var _markers := get_children()


func _ready() -> void:
	encounter.enemy_entered.connect(_listen_to)


func _listen_to(fighter: BattleFighter) -> void:
	fighter.get_brain().allies_called.connect(_bring)


func _bring(archetype: StringName, count: int) -> void:
	for index: int in count:
		var enemy := scenes[archetype].instantiate()
		enemy.transform = _markers[_turn % _markers.size()].transform
		_turn += 1
		add_child(enemy, true)
		enemy.brain.notice_range = notice_range
		if must_fall:
			encounter.add_enemy(enemy.fighter)
