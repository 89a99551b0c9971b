class_name PartyMember
extends CharacterBody3D
## One of the party, whether it is led or follows.

## Its colour on the cards and the map, which is that of its clothes.
@export var color := Color.WHITE

## Who leads it. Null for a follower.
var seat: Seat

@onready var fighter: BattleFighter = $Fighter
@onready var lock_on: BattleLockOn = $LockOn
@onready var reactions: BattleReactions = $Reactions
@onready var model: CharacterModel = $Model


func get_title() -> String:
	return tr(lock_on.get_build().name)


func is_led_here() -> bool:
	return seat != null and seat.is_local


func place_at(point: Vector3) -> void:
	lock_on.stop()
	global_position = point
	reset_physics_interpolation()
