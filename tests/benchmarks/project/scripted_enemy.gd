extends Node3D
## One enemy in typed GDScript: it chases, keeps apart, waits for a turn, telegraphs, strikes and
## rests. It is handed its target, and has no hit shapes, poise, effects or projectiles.

signal telegraph_started(seconds: float)
signal attack_hit(damage: float)

enum State { CHASE, TELEGRAPH, REST }

const SPEED := 3.6
const TURN_SPEED := TAU
const REACH := 1.9
const KEEPS := 3.6
const ROOM := 1.5
const MOST_NEIGHBOURS := 8
const MOST_ATTACKERS := 2
const TELEGRAPH := 0.7
const REST := 2.2
## Twice the room, so that four cells hold every neighbour.
const CELL := ROOM * 2.0
const CORNERS: Array[Vector2i] = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1)]

var target: Target
var agent: NavigationAgent3D
var state := State.CHASE
var velocity := Vector3.ZERO
var here := Vector3.ZERO

var _has_turn := false
var _time_left := 0.0
var _yaw := 0.0
var _push := Vector3.ZERO


class Target:
	extends Node3D
	var here := Vector3.ZERO
	var velocity := Vector3.ZERO
	var attackers := 0
	var damage := 0.0


## Works out the push away from neighbours. `cells` holds everyone's place, in arrays.
func keep_apart(cells: Dictionary[Vector2i, Array]) -> void:
	var first := Vector2i(floori(here.x / CELL - 0.5), floori(here.z / CELL - 0.5))
	var heeded := 0
	_push = Vector3.ZERO
	for corner: Vector2i in CORNERS:
		var places: Variant = cells.get(first + corner)
		if places == null:
			continue
		for other: Vector3 in places:
			var away := here - other
			var distance := away.length()
			if distance < ROOM and distance > 0.0:
				_push += away * ((1.0 - distance / ROOM) / distance)
				heeded += 1
				if heeded == MOST_NEIGHBOURS:
					return


func step(delta: float) -> void:
	var offset := target.here - here
	var distance := offset.length()
	_time_left -= delta
	if state == State.TELEGRAPH:
		if _time_left <= 0.0:
			_strike(distance)
		return
	if state == State.REST and _time_left <= 0.0:
		state = State.CHASE
	if state == State.CHASE and not _has_turn:
		if distance < KEEPS + 1.5 and target.attackers < MOST_ATTACKERS:
			_has_turn = true
			target.attackers += 1
	if _has_turn and distance < REACH:
		state = State.TELEGRAPH
		_time_left = TELEGRAPH
		velocity = Vector3.ZERO
		telegraph_started.emit(TELEGRAPH)
		return
	var closing := 1.0 if _has_turn else clampf(distance - KEEPS, -0.7, 1.0)
	if agent != null and closing > 0.0:
		offset = agent.get_next_path_position() - here
	velocity = (offset.normalized() * closing + _push * 2.5).limit_length() * SPEED
	here += velocity * delta
	_yaw = rotate_toward(_yaw, atan2(-offset.x, -offset.z), TURN_SPEED * delta)
	transform = Transform3D(Basis(Vector3.UP, _yaw), here)


func _strike(distance: float) -> void:
	if distance < REACH + 1.5:
		target.damage += 26.0
		attack_hit.emit(26.0)
	target.attackers -= 1
	_has_turn = false
	state = State.REST
	_time_left = REST
