class_name Seat
extends RefCounted
## One player's place in the game.

const COLORS: Array[Color] = [
	Color(0.36, 0.62, 1.0), Color(0.18, 0.85, 0.6), Color(1.0, 0.42, 0.66), Color(1.0, 0.85, 0.2)
]

## From 1. The first seat at each screen has that machine's saved progress.
var id: int
## As a BattleInput has it.
var device: int
## The multiplayer id of its machine.
var peer: int
## Whether it plays at this screen. Only such a seat has input, a HUD and the camera.
var is_local: bool
## Whom it plays in the open scene.
var fighter: BattleFighter:
	get:
		return fighter if is_instance_valid(fighter) else null
## What a guest has learned, kept from one try to the next and never written to a file.
var progress := ""


func _init(number: int, own_device: int, own_peer := 1, local := true) -> void:
	id = number
	device = own_device
	peer = own_peer
	is_local = local


func get_color() -> Color:
	return COLORS[id - 1]


func get_title() -> String:
	return tr("Player {number}").format({"number": id})


func get_tag() -> String:
	return tr("P{number}").format({"number": id})


func has_mouse() -> bool:
	return is_local and device in [BattleInput.DEVICE_ANY, BattleInput.DEVICE_KEYBOARD]
