extends Node3D
## Where a crowd stands and how its opponents walk, as in the core's `field.rs`.

const DELTA := 1.0 / 60.0
const ENEMIES_EACH := 25
const OPPONENT_SPACING := 14.0
## In so many steps each opponent turns, strikes and makes an enemy bleed, once.
const ROUND := 30
## An opponent walks in a ring, at this share of its speed and turning so far in each round.
const PACE := 0.6
const TURN := 0.35

var count: int
var groups: int
var steps := 0


func _init(enemies: int) -> void:
	count = enemies
	groups = enemies / ENEMIES_EACH


func home_of(group: int) -> Vector3:
	var across := ceili(sqrt(groups))
	return Vector3(group % across, 0.0, group / across) * OPPONENT_SPACING


## Neighbours on the field are strangers in memory, as they are after a long fight.
func place_of(number: int) -> int:
	return number * 7919 % count


func start_of(place: int) -> Vector3:
	var nth := place / groups
	var near := Vector2.from_angle(nth * 0.38196601125 * TAU) * sqrt((nth + 1.0) / ENEMIES_EACH)
	return home_of(place % groups) + Vector3(near.x, 0.0, near.y) * 0.55 * OPPONENT_SPACING


func heading_of(group: int) -> Vector2:
	return Vector2.from_angle((steps / ROUND + group) * TURN) * PACE


## The percentage of the crowd that does something.
func share(members: Array, does: Callable) -> float:
	return 100.0 * members.filter(does).size() / count


func new_character() -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.shape.radius = 0.4
	capsule.position.y = 1.0
	body.add_child(capsule)
	return body


func new_floor() -> StaticBody3D:
	var ground := StaticBody3D.new()
	var box := CollisionShape3D.new()
	box.shape = BoxShape3D.new()
	box.shape.size = Vector3(300.0, 1.0, 300.0)
	box.position.y = -0.5
	ground.add_child(box)
	return ground
