extends "res://field.gd"
## CharacterBodies with no mind at all: a script gives each a velocity, and calls `move_and_slide`.

const SPEED := 3.6
const GRAVITY := 20.0

var _bodies: Array[CharacterBody3D] = []


func _init(enemies: int) -> void:
	super(enemies)
	add_child(new_floor())
	for number: int in count:
		_bodies.append(new_character())
		_bodies[number].position = start_of(place_of(number))
		add_child(_bodies[number])


func step() -> void:
	var heading := Vector2.from_angle(steps * TURN / ROUND) * SPEED
	for body: CharacterBody3D in _bodies:
		body.velocity = Vector3(heading.x, body.velocity.y - GRAVITY * DELTA, heading.y)
		body.move_and_slide()
	steps += 1


func describe() -> String:
	return "%.0f%% are on the floor" % _standing()


func is_lively() -> bool:
	return _standing() >= 95


func _standing() -> float:
	return share(_bodies, func(it: CharacterBody3D) -> bool: return it.is_on_floor())
