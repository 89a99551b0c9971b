class_name FightCamera
extends Camera3D
## Frames the player and the near foes from the south. It never turns, so screen-up is always -Z.

const SURVEY_SECONDS := 0.15
## The share of the screen that foes are kept within, which leaves its edges to the HUD.
const SAFE_SHARE := 0.8

@export var player: BattleFighter:
	get:
		return player if is_instance_valid(player) else null
	set(value):
		player = value
		_placed = false
## Metres from the fight, with no foe about and with foes spread widest.
@export var distance := 10.0
@export var max_distance := 13.0
@export_range(20.0, 80.0) var pitch_degrees := 37.0
## Foes within these metres of the player are kept in view.
@export var foe_range := 11.0
## How far the view may lean from the player toward the foes, in metres.
@export var max_lean := 2.2
## Where it looks, from the player's feet.
@export var aim := Vector3(0.0, 1.0, -0.7)
@export var follow_rate := 7.0
@export var reframe_rate := 1.8

var _placed := false
var _followed := Vector3.ZERO
## The lean in x and y, and the distance in z.
var _framing := Vector3.ZERO
var _wanted := Vector3.ZERO
var _until_survey := 0.0


## It moves every drawn frame after the interpolated player, so it is not interpolated itself.
func _process(delta: float) -> void:
	if not is_instance_valid(player) or not player.is_inside_tree():
		return
	var body: Node3D = player.get_body()
	var feet := body.get_global_transform_interpolated().origin if _placed else body.global_position
	_until_survey -= delta
	if _until_survey <= 0.0 or not _placed:
		_until_survey = SURVEY_SECONDS
		_wanted = _frame(feet)
	# Following only part of a jump keeps the ground steady.
	feet.y *= 0.3
	_followed = _followed.lerp(feet, 1.0 - exp(-follow_rate * delta) if _placed else 1.0)
	_framing = _framing.lerp(_wanted, 1.0 - exp(-reframe_rate * delta) if _placed else 1.0)
	_placed = true
	var focus := _followed + aim + Vector3(_framing.x, 0.0, _framing.y)
	global_transform = Transform3D(_pitch(), focus + _pitch().z * _framing.z)


func _pitch() -> Basis:
	return Basis(Vector3.RIGHT, -deg_to_rad(pitch_degrees))


func _frame(feet: Vector3) -> Vector3:
	var team := player.team
	var bounds := Rect2()
	var foes: Array[Vector3] = []
	for fighter in player.get_arena().get_fighters_near(feet, foe_range):
		var away: Vector3 = fighter.get_parent().global_position - feet
		if fighter.team != team:
			bounds = bounds.expand(Vector2(away.x, away.z))
			foes.append(Vector3(away.x, aim.y, away.z))
	var lean := (bounds.get_center() * 0.7).limit_length(max_lean)
	# There is less ground on screen to the south, so the view is slower to give it up.
	lean.y = maxf(lean.y, lean.y * 0.5)
	var slope := tan(deg_to_rad(fov) / 2.0) * SAFE_SHARE
	var aspect := get_viewport().get_visible_rect().size.aspect()
	var needed := 0.0
	for foe in foes:
		var seen := (foe - aim - Vector3(lean.x, 0.0, lean.y)) * _pitch()
		needed = maxf(needed, seen.z + maxf(absf(seen.x) / aspect, absf(seen.y)) / slope)
	return Vector3(lean.x, lean.y, maxf(distance, minf(needed, max_distance)))
