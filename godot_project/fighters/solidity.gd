class_name Solidity
extends Node
## Lets a player's body pass through enemies while it rolls, and when it is dead.

const PLAYER_LAYER := 2
const ENEMY_LAYER := 3

@export var fighter: BattleFighter


func _physics_process(_delta: float) -> void:
	var is_solid := fighter.is_alive() and fighter.get_state() != &"dodge"
	fighter.get_parent().set_collision_layer_value(PLAYER_LAYER, is_solid)
	fighter.get_parent().set_collision_mask_value(ENEMY_LAYER, is_solid)
