class_name WildsBotArms
extends RefCounted
## The bot's fighting: it rolls from what the lookout sees, drinks when hurt, and makes CLEAVER.

const STRING: Array[StringName] = [&"attack_light", &"attack_light", &"attack_heavy"]
## Pixels to a foe's skin from which it attacks.
const REACH := 28.0
## It starts no attack with a blow due sooner than this.
const CAUTION_SECONDS := 0.5
const ROLL_SECONDS := 0.14
const DRINKS_BELOW := 0.5

var _hero: WildsHero
var _me: BattleFighter
var _gamepad: BotGamepad
var _legs: WildsBotLegs
var _lookout: BotLookout
# A buffered press has yet to start.
var _is_pending := false


func _init(hero: WildsHero, gamepad: BotGamepad, legs: WildsBotLegs) -> void:
	_hero = hero
	_me = hero.fighter
	_gamepad = gamepad
	_legs = legs
	_lookout = BotLookout.new(_me)
	_me.move_started.connect(_on_move_started)


func is_free() -> bool:
	return _me.get_state() in [&"idle", &"run"]


## Returns whether keeping alive has taken this frame.
func defend() -> bool:
	var dangers := _lookout.get_dangers()
	if dangers.is_empty() or (dangers[0].seconds > CAUTION_SECONDS and not dangers[0].lingers):
		return _drink()
	var danger := dangers[0]
	var is_due := danger.seconds <= ROLL_SECONDS and not danger.lingers
	_legs.forget_path()
	_gamepad.tilt(danger.way_out if is_due or danger.lingers else Vector2.ZERO)
	if is_due and _me.get_state() != &"dodge":
		_gamepad.tap(&"dodge")
	return true


func attack(foe: BattleFighter) -> void:
	var spot: Vector2 = foe.get_body().global_position
	var reach := REACH + foe.radius * Wilds.TILE + (0.0 if is_free() else Wilds.TILE)
	if not _legs.survey.is_clear(_hero.global_position, spot):
		_legs.walk_to(spot)
	elif _legs.walk_to(spot, reach) and (_legs.face(spot - _hero.global_position) or not is_free()):
		var beat := _me.get_beat()
		var on_beat: bool = beat and beat.opens_in <= 0.0 and beat.closes_in >= 0.0
		if is_free() or (on_beat and not _is_pending):
			var length: int = _hero.get_node(^"Tracker").get_length()
			var key := STRING[mini(length, STRING.size() - 1)]
			_is_pending = true
			_gamepad.tap(key if _me.stamina > BotStrings.RESERVE else STRING[0])


func _drink() -> bool:
	var potion: Array = _hero.adventure.get_items(&"consumable") if _is_hurt() else []
	potion = potion.filter(func(item: Dictionary) -> bool: return item.id.ends_with("potion"))
	if potion.is_empty() or not is_free():
		return false
	_gamepad.tap(&"use_item" if _hero.item == potion[0].id else &"next_item")
	return true


func _is_hurt() -> bool:
	return _me.health < _me.max_health * DRINKS_BELOW


func _on_move_started(_move: StringName) -> void:
	_is_pending = false
