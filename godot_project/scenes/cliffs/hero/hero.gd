class_name CliffsHero
extends CharacterBody2D
## An ordinary platformer controller. The fight comes into it by one call, `adjust_velocity`.

## A stick that is pushed this far runs at full speed, so that a diagonal loses none.
const FULL_TILT := 0.65

## In pixels and seconds.
@export var run_speed := 112.0
@export var acceleration := 1100.0
@export var gravity := 576.0
@export var jump_speed := 250.0
@export var top_fall_speed := 300.0
## The share of its speed that a jump keeps when the key is let go.
@export var jump_cut := 0.45
## A jump still works so long after leaving a ledge, and when pressed so long before landing.
@export var coyote_seconds := 0.1
@export var buffer_seconds := 0.12

var _coyote_left := 0.0
var _buffer_left := 0.0
# Only a jump is cut short by letting go, and never a bounce or a blow.
var _is_jumping := false

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var tracker: ComboTracker = $Tracker
@onready var respawn: BattleRespawn = $Respawn
@onready var _buttons: BattleInput = $Input
@onready var _below: RayCast2D = $Below


func _physics_process(delta: float) -> void:
	var stick := _buttons.get_stick()
	var run := clampf(stick.x / FULL_TILT, -1.0, 1.0) * run_speed
	velocity.x = move_toward(velocity.x, run, acceleration * delta)
	velocity.y = minf(velocity.y + gravity * delta, top_fall_speed)
	_coyote_left = coyote_seconds if is_on_floor() else _coyote_left - delta
	if _buffer_left > 0.0 and _coyote_left > 0.0:
		_jump(stick.y > FULL_TILT)
	_buffer_left -= delta
	if _is_jumping and (velocity.y >= 0.0 or not _buttons.is_held(&"jump")):
		_is_jumping = false
		velocity.y *= jump_cut
	velocity = fighter.adjust_velocity(velocity)
	move_and_slide()


func _jump(downward: bool) -> void:
	_buffer_left = 0.0
	_coyote_left = 0.0
	if downward and _is_on_plank():
		position.y += 2.0
	else:
		velocity.y = -jump_speed
		_is_jumping = true


## One that has somewhere to land beneath it.
func _is_on_plank() -> bool:
	var depth := _below.get_collision_point().y - global_position.y
	return is_on_floor() and _below.is_colliding() and depth > Cliffs.TILE * 1.5


func _on_pressed(action: StringName) -> void:
	if action == &"jump":
		_buffer_left = buffer_seconds


func _on_bounced() -> void:
	_is_jumping = false
