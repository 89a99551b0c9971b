class_name WildsBotLegs
extends RefCounted
## Walks the hero by the stick along the survey's paths, and waits for spikes and flames.

## A path is found again after so many frames, or when its goal has moved a tile.
const PATH_FRAMES := 45
const PASSED := 7.0
## It waits this far from a timed hazard that won't stay down for long enough to cross.
const KERB := Vector2(8.0, 16.0)
const CROSSING_SECONDS := 0.2

var survey: WildsSurvey

var _hero: WildsHero
var _gamepad: BotGamepad
var _timed: Array[BattleHazard]
var _path := PackedVector2Array()
var _goal := Vector2.INF
var _stale_at := 0


func _init(wilds: Wilds, gamepad: BotGamepad) -> void:
	_hero = wilds.hero
	_gamepad = gamepad
	survey = WildsSurvey.new(wilds)
	_timed = survey.hazards.filter(
		func(hazard: BattleHazard) -> bool: return hazard.get_kind().timing == &"timed"
	)


## Takes a step toward a point. Returns true, and stands, once it is within so many pixels.
func walk_to(goal: Vector2, within := 4.0) -> bool:
	var here := _hero.global_position
	if here.distance_to(goal) <= within:
		stand()
		return true
	if Engine.get_physics_frames() >= _stale_at or goal.distance_to(_goal) > Wilds.TILE:
		_goal = goal
		_stale_at = Engine.get_physics_frames() + PATH_FRAMES
		_path = survey.find_path(here, goal).slice(1)
	while _path and here.distance_to(_path[0]) < PASSED:
		_path.remove_at(0)
	var is_close := here.distance_to(goal) < Wilds.TILE * 1.5 and survey.is_clear(here, goal)
	var is_last_leg := is_close or _path.is_empty()
	var way := here.direction_to(goal if is_last_leg else _path[0])
	_gamepad.tilt(Vector2.ZERO if _must_wait(here, way) else way)
	return false


## Turns to the nearest of the four ways. Returns whether it faces that way already.
func face(offset: Vector2) -> bool:
	var way := Vector2.ZERO
	var axis := offset.abs().max_axis_index()
	way[axis] = signf(offset[axis])
	var is_facing := _hero.fighter.facing.dot(way) > 0.9
	_gamepad.tilt(Vector2.ZERO if is_facing else way * 0.5)
	return is_facing


func stand() -> void:
	_gamepad.tilt(Vector2.ZERO)


## Call it after the hero has been moved by anything but these legs.
func forget_path() -> void:
	_stale_at = 0


func _must_wait(here: Vector2, way: Vector2) -> bool:
	for hazard: BattleHazard in _timed:
		var gap := WildsSurvey.distance_to(hazard, here)
		if gap > KERB.x and gap < KERB.y and WildsSurvey.distance_to(hazard, here + way) < gap:
			var is_down := hazard.get_state() in [&"idle", &"resting"]
			return not is_down or hazard.get_time_left() < CROSSING_SECONDS
	return false
