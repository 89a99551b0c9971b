class_name CliffsBotArms
extends RefCounted
## The bot's fighting: it parries what the lookout sees, jumps what runs along the ground, strikes
## up at flyers, and throws a gale at whoever is far off. Distances are in tiles.

const STRING: Array[StringName] = [&"attack_light", &"attack_light", &"attack_heavy"]
## Down, down and forward, forward: each held for so many frames.
const MOTION: Array[Vector2] = [Vector2(0, 1), Vector2(0.7, 0.7), Vector2(1, 0)]
const MOTION_FRAMES := 4
const REACH := 1.6
const GALE_RANGE := 5.0
## It starts no attack with a blow due sooner than this.
const CAUTION_SECONDS := 0.55
const PARRY_SECONDS := 0.12
const JUMP_SECONDS := 0.3

var _hero: CliffsHero
var _me: BattleFighter
var _gamepad: BotGamepad
var _legs: CliffsBotLegs
var _lookout: BotLookout
var _motion: Array[Vector2] = []


func _init(hero: CliffsHero, gamepad: BotGamepad, legs: CliffsBotLegs) -> void:
	_hero = hero
	_me = hero.fighter
	_gamepad = gamepad
	_legs = legs
	_lookout = BotLookout.new(_me)


## Returns whether keeping alive, or a gale that is under way, has taken this frame.
func defend() -> bool:
	if _motion:
		_gamepad.tilt(_motion.pop_front())
		if _motion.is_empty():
			_gamepad.tap(&"attack_light")
		return true
	if _jumps_breaker():
		return true
	var dangers := _lookout.get_dangers()
	if dangers.is_empty() or dangers[0].seconds > CAUTION_SECONDS:
		_gamepad.release(&"guard")
		return false
	if _face(dangers[0].source.x) and dangers[0].seconds <= PARRY_SECONDS:
		_gamepad.hold(&"guard")
	return true


func attack(foe: BattleFighter) -> void:
	var spot := CliffsRoute.tile_of(foe.get_body())
	var gap := spot - CliffsRoute.tile_of(_hero)
	if gap.y > 1.5 and foe.get_state() != &"launched":
		_strike_up(spot.x, gap.y)
	elif absf(gap.x) > GALE_RANGE and _me.stamina > _me.max_stamina * 0.8 and gap.y < 0.5:
		throw_gale(gap.x)
	elif _legs.walk_to(spot.x, REACH + foe.radius) and _face(gap.x):
		var beat := _me.get_beat()
		if _is_free() or (beat and beat.opens_in <= 0.0 and beat.opens_in > -0.017):
			_gamepad.tap(STRING[_hero.tracker.get_length() % STRING.size()])


func throw_gale(way: float) -> void:
	if _face(way) and _is_free():
		for tilt in MOTION:
			for frame in MOTION_FRAMES:
				_motion.append(tilt * Vector2(signf(way), 1.0))


func _strike_up(x: float, height: float) -> void:
	if not _legs.walk_to(x, 1.0) or not _is_free():
		return
	if height < 3.4:
		_gamepad.tilt(Vector2.UP)
		_gamepad.tap(&"attack_light")


func _jumps_breaker() -> bool:
	for shot: Dictionary in _me.get_arena().get_projectiles():
		if shot.look == &"breaker":
			var seconds: float = (_hero.global_position.x - shot.position.x) / shot.velocity.x
			if seconds > 0.0 and seconds < JUMP_SECONDS:
				_legs.leap(CliffsRoute.tile_of(_hero).x - signf(shot.velocity.x) * 2.0)
				return true
	return false


## Returns whether it does already.
func _face(way: float) -> bool:
	var faces := _me.facing.x * way >= 0.0
	_gamepad.tilt(Vector2(0.0 if faces else signf(way), 0.0))
	return faces


func _is_free() -> bool:
	return _me.get_state() in [&"idle", &"run"]
