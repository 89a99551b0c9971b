class_name FightCamera
extends Camera3D
## Frames the players and the near foes from the south. It never turns, so screen-up is always -Z.

const SURVEY_SECONDS := 0.15
## Beyond these metres it cuts from one player to the next.
const GLIDE_METRES := 30.0
## The share of the screen that foes are kept within, which leaves its edges to the HUD.
const SAFE_SHARE := 0.8
const TAG_HEIGHT := 2.8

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
## The shares of half the view that the HUD leaves to several players: across, above the middle,
## and below it.
@export var clear := Vector3(0.8, 0.75, 0.6)

## The other players at this screen. It draws back as far as it must to show them all.
var companions: Array[BattleFighter] = []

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
	var places := _find_places()
	var bounds := AABB(places[0], Vector3.ZERO)
	for place: Vector3 in places:
		bounds = bounds.expand(place)
	var feet := bounds.get_center()
	_until_survey -= delta
	if _until_survey <= 0.0 or not _placed:
		_until_survey = SURVEY_SECONDS
		_wanted = _frame(feet)
	# Following only part of a jump keeps the ground steady.
	feet.y *= 0.3
	_followed = _followed.lerp(feet, 1.0 - exp(-follow_rate * delta) if _placed else 1.0)
	_framing = _framing.lerp(_wanted, 1.0 - exp(-reframe_rate * delta) if _placed else 1.0)
	var focus := _followed + aim + Vector3(_framing.x, 0.0, _framing.y)
	if places.size() > 1:
		var needed := _distance_to_show(places, focus, TAG_HEIGHT)
		_wanted.z = maxf(_wanted.z, needed)
		# Players part faster than a fight is reframed.
		var haste := 1.0 - exp(-follow_rate * delta) if _placed else 1.0
		_framing.z = lerpf(_framing.z, maxf(_framing.z, needed), haste)
	_placed = true
	global_transform = Transform3D(_pitch(), focus + _pitch().z * _framing.z)


## Shows the fighters of the seats at this screen.
func follow_seats() -> void:
	companions.clear()
	for seat: Seat in Seats.get_local():
		if seat.fighter != null:
			companions.append(seat.fighter)
	if companions:
		pass_to(companions.pop_front())


## Glides to another player, or cuts to one who is far off.
func pass_to(fighter: BattleFighter) -> void:
	var glides := (
		_placed and _followed.distance_to(fighter.get_body().global_position) < GLIDE_METRES
	)
	if fighter != player:
		player = fighter
		_placed = glides


## Those of the players who are kept in view: the living, while there are any.
func _get_shown() -> Array[BattleFighter]:
	var all: Array[BattleFighter] = [player]
	all.append_array(companions.filter(FightFeedback.is_present))
	var living := all.filter(func(fighter: BattleFighter) -> bool: return fighter.is_alive())
	return living if living else all


func _find_places() -> Array[Vector3]:
	var places: Array[Vector3] = []
	for fighter: BattleFighter in _get_shown():
		var body: Node3D = fighter.get_body()
		places.append(
			body.get_global_transform_interpolated().origin if _placed else body.global_position
		)
	return places


## How far from its focus it must be for figures of this height to stand clear of the HUD.
func _distance_to_show(places: Array[Vector3], focus: Vector3, tall: float) -> float:
	var slope := tan(deg_to_rad(fov) / 2.0)
	var aspect := get_viewport().get_visible_rect().size.aspect()
	var needed := distance
	for place: Vector3 in places:
		for height: float in [0.0, tall]:
			var seen := (place + Vector3.UP * height - focus) * _pitch()
			var off := maxf(
				absf(seen.x) / aspect / clear.x, maxf(seen.y / clear.y, -seen.y / clear.z)
			)
			needed = maxf(needed, seen.z + off / slope)
	return needed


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
