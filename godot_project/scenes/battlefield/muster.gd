class_name Muster
extends Node3D
## Swells the two armies to the size in the player's options, with companies of its Levy children.
## They stand around the regular armies like the squares of a chessboard, so that all of them fight.

## About so many fight with no levy.
const REGULARS := 260
const PER_RANK := 6
const COMPANY := PER_RANK * PER_RANK
const SPACING := 1.6
## Metres from one company to the next.
const PITCH := 12.0
## So many squares around the middle are left to the regulars.
const CLEARING := Vector2i(2, 2)
## The field grows by this much to hold them.
const WIDENING := 2.0
const CAMERA_DISTANCE := 21.0
## The first seconds show the whole field, from so many metres away.
const OVERVIEW_SECONDS := 5.0
const OVERVIEW_DISTANCE := 62.0
## Metres around the camera within which soldiers are drawn after that.
const VIEW_RANGE := 50.0

@export var arena: BattleArena
@export var place: Node3D
@export var camera: FightCamera
## The player's own and the foe's, by turns.
@export var levies: Array[Levy]
## They bring each side's fallen levies back. A regular's body is freed before its turn comes.
## The player is kept out by a disabled one of their own.
@export var replacements: Array[BattleRespawn]

var _squares: Array[Vector2i] = []
var _to_come := 0


func _ready() -> void:
	_to_come = roundi(Settings.army_size) - REGULARS
	if _to_come <= 0:
		stop()
		return
	_lay_out_squares()
	_widen_field()
	_show_overview()
	_obey_settings()
	Settings.changed.connect(_obey_settings)
	arena.stepped.connect(_on_stepped.unbind(1))


## No more come, once the battle is decided.
func stop() -> void:
	_to_come = 0
	for respawn: BattleRespawn in replacements:
		respawn.process_mode = Node.PROCESS_MODE_DISABLED


# A company at each step, since all at once would stop the game for a second.
func _on_stepped() -> void:
	if _to_come > 0:
		_send_in(_squares.pop_front())


func _send_in(square: Vector2i) -> void:
	var side := posmod(square.x + square.y, 2)
	var middle := (Vector3(square.x, 0.0, square.y) + Vector3(0.5, 0.0, 0.5)) * PITCH
	var toward := Vector3.FORWARD if side == 0 else Vector3.BACK
	for number: int in mini(COMPANY, _to_come):
		var rank := floori(float(number) / PER_RANK)
		var at := Vector2(number % PER_RANK, rank) - Vector2.ONE * (PER_RANK - 1) / 2.0
		var levy := levies[side + (2 if rank == 0 else 0)]
		levy.enlist(middle - (Vector3(at.x, 0.0, 0.0) + toward * at.y) * SPACING, toward)
	_to_come -= COMPANY


## Nearest first.
func _lay_out_squares() -> void:
	var half := ceili(sqrt(float(_to_come) / COMPANY + CLEARING.x * CLEARING.y * 4) / 2.0)
	var clearing := Rect2i(-CLEARING, CLEARING * 2)
	for x: int in range(-half, half):
		for z: int in range(-half, half):
			if not clearing.has_point(Vector2i(x, z)):
				_squares.append(Vector2i(x, z))
	var far := func(square: Vector2i) -> float: return (square * 2 + Vector2i.ONE).length()
	_squares.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return far.call(a) < far.call(b))


func _widen_field() -> void:
	place.get_node(^"Lines").free()
	for part: NodePath in [^"Ground", ^"Bounds"]:
		place.get_node(part).scale *= WIDENING
	for scenery: NodePath in [^"Camp", ^"Field", ^"Woods"]:
		for prop: Node3D in place.get_node(scenery).get_children():
			prop.position *= WIDENING


func _show_overview() -> void:
	var descent := create_tween().set_ease(Tween.EASE_IN_OUT).set_trans(Tween.TRANS_SINE)
	camera.distance = OVERVIEW_DISTANCE
	descent.tween_property(camera, ^"distance", CAMERA_DISTANCE, OVERVIEW_SECONDS / 2.0).set_delay(
		OVERVIEW_SECONDS / 2.0
	)
	descent.tween_interval(2.0)
	for levy: Levy in levies:
		descent.tween_callback(levy.get_node(^"%Crowd").set.bind(&"view_range", VIEW_RANGE))


func _obey_settings() -> void:
	for levy: Levy in levies:
		levy.get_node(^"%Figures").material_override.set_shader_parameter(
			&"flashes", Settings.flashes
		)
