class_name CliffsBotLegs
extends RefCounted
## The bot's running, jumping and bouncing. Distances are in tiles.

const NEAR := 0.25
## It slashes when it will be this far above what it bounces on, in so many seconds.
const SLASH_HEIGHT := 1.7
const SLASH_SECONDS := 0.12

var _hero: CliffsHero
var _gamepad: BotGamepad
var _landing := NAN
var _stones: Array[Node2D] = []
var _has_left := false


func _init(hero: CliffsHero, gamepad: BotGamepad) -> void:
	_hero = hero
	_gamepad = gamepad
	hero.fighter.bounced.connect(func() -> void: _stones.pop_front())


## Returns whether it is there. It stops short of a ledge.
func walk_to(x: float, near := NEAR) -> bool:
	var gap := x - CliffsRoute.tile_of(_hero).x
	var goes := absf(gap) > near and _has_footing(signf(gap))
	_gamepad.tilt(Vector2(signf(gap) if goes else 0.0, 0.0))
	return absf(gap) <= near


func leap(to_x: float, stones: Array[Node2D] = []) -> void:
	_landing = to_x
	_stones = stones
	_has_left = false
	_gamepad.release(&"jump")
	_gamepad.hold(&"jump")


## Returns whether a leap has taken this frame.
func fly() -> bool:
	if is_nan(_landing):
		return false
	if _hero.is_on_floor() and (_has_left or _hero.fighter.get_state() not in [&"idle", &"run"]):
		_landing = NAN
		_gamepad.release(&"jump")
		return false
	_has_left = true
	var here := CliffsRoute.tile_of(_hero)
	var goal := CliffsRoute.tile_of(_stones[0]) if _stones else Vector2(_landing, 0.0)
	var steer := clampf((goal.x - here.x) * 2.0, -1.0, 1.0)
	var height := here.y - goal.y - _hero.velocity.y / Cliffs.TILE * SLASH_SECONDS
	var is_due := _stones and _hero.velocity.y > 0.0 and height < SLASH_HEIGHT
	_gamepad.tilt(Vector2(steer, float(is_due)))
	if is_due and _hero.fighter.get_state() != &"attack":
		_gamepad.tap(&"attack_light")
	return true


func _has_footing(way: float) -> bool:
	var from := _hero.global_position + Vector2(way * 2.0, -2.0)
	var ray := PhysicsRayQueryParameters2D.create(from, from + Vector2.DOWN * Cliffs.TILE * 2.0, 1)
	return not _hero.get_world_2d().direct_space_state.intersect_ray(ray).is_empty()
