extends Node
## A controller as games have them, for a CharacterBody2D or 3D. It works in metres.

var level: LevelCase
var stick := Vector3.ZERO
var wants_jump := false
## At 0 it has its full speed at once. Otherwise it starts from the velocity that it was given back.
var acceleration := 0.0
var adjusts := true

@onready var fighter: BattleFighter = get_child(1)


func _physics_process(delta: float) -> void:
	var body = self
	var velocity: Vector3 = level.metres(body.velocity)
	var along := Vector3(velocity.x, 0.0, velocity.z)
	along = along.move_toward(stick * 5.0, acceleration * delta if acceleration else INF)
	velocity = along + Vector3.UP * (0.0 if body.is_on_floor() else velocity.y - 15.0 * delta)
	if wants_jump and body.is_on_floor():
		velocity.y = 7.5
	wants_jump = false
	body.velocity = level.point(velocity)
	if adjusts:
		body.velocity = fighter.adjust_velocity(body.velocity)
	body.move_and_slide()
