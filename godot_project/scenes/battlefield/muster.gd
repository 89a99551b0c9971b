class_name Muster
extends Node3D
## Swells the two armies to the size in the player's options, with companies of its Levy children.
## They stand in squares around the regulars, each army on its own side of the wall.

## About so many fight with no levy.
const REGULARS := 260
const PER_RANK := 6
const COMPANY := PER_RANK * PER_RANK
const SPACING := 1.6
## Metres from one company to the next.
const PITCH := 12.0
## The squares on one side of the wall, and those of them that are left to the regulars.
const SQUARES := Rect2i(-7, 0, 14, 7)
const CLEARING := Rect2i(-1, 0, 2, 3)
## Metres from the wall's line to the first squares, which keeps them clear of the towers and doors.
const SETBACK := 2.0
const CAMERA_DISTANCE := 21.0
## The first seconds show the whole field, from so many metres away.
const OVERVIEW_SECONDS := 5.0
const OVERVIEW_DISTANCE := 62.0
## Metres around the camera within which soldiers are drawn after that.
const VIEW_RANGE := 50.0

@export var arena: BattleArena
@export var place: Battlefield
@export var camera: FightCamera
## The player's own and the foe's, by turns.
@export var levies: Array[Levy]
## They bring each side's fallen levies back. A regular's body is freed before its turn comes.
## The player is kept out by a disabled one of their own.
@export var replacements: Array[BattleRespawn]

var _squares: Array[Vector2i] = []
var _to_come := 0
var _sent := 0


func _ready() -> void:
	_to_come = roundi(Settings.army_size) - REGULARS
	if _to_come <= 0:
		stop()
		return
	_lay_out_squares()
	place.widen()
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
		_send_in(_squares[_sent >> 1], _sent % 2)
		_sent += 1


func _send_in(square: Vector2i, side: int) -> void:
	var toward := Vector3.FORWARD if side == 0 else Vector3.BACK
	var centre := (Vector2(square) + Vector2(0.5, 0.5)) * PITCH
	var middle := Vector3.RIGHT * centre.x - toward * (centre.y + SETBACK)
	for number: int in mini(COMPANY, _to_come):
		var rank := floori(float(number) / PER_RANK)
		var at := Vector2(number % PER_RANK, rank) - Vector2.ONE * (PER_RANK - 1) / 2.0
		var levy := levies[side + (2 if rank == 0 else 0)]
		levy.enlist(middle - (Vector3(at.x, 0.0, 0.0) + toward * at.y) * SPACING, toward)
	_to_come -= COMPANY


## Nearest to the gate first.
func _lay_out_squares() -> void:
	for x: int in range(SQUARES.position.x, SQUARES.end.x):
		for z: int in range(SQUARES.position.y, SQUARES.end.y):
			if not CLEARING.has_point(Vector2i(x, z)):
				_squares.append(Vector2i(x, z))
	var far := func(square: Vector2i) -> float: return (square * 2 + Vector2i.ONE).length()
	_squares.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return far.call(a) < far.call(b))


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
