class_name WildsBotArms
extends RefCounted
## The bot's fighting: it rolls from blows, answers forms, drinks when hurt, and makes L L H.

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
var _policy: Bot.Policy
var _skill: BotSkill
var _lookout: BotLookout
var _fingers: BotFingers
var _into_beat := 0.0
# A buffered press has yet to start.
var _is_pending := false


func _init(hero: WildsHero, gamepad: BotGamepad, legs: WildsBotLegs, policy: Bot.Policy) -> void:
	_hero = hero
	_me = hero.fighter
	_gamepad = gamepad
	_legs = legs
	_policy = policy
	_skill = BotSkill.new(_me.get_arena().random_seed)
	_skill.become(policy)
	_lookout = BotLookout.new(_me, _skill)
	_lookout.tries_again = policy != Bot.Policy.WRONG
	_fingers = BotFingers.new(_me, gamepad, _skill)
	_me.move_started.connect(_on_move_started)


func is_free() -> bool:
	return _me.get_state() in [&"idle", &"run"]


## Returns whether keeping alive has taken this frame.
func defend() -> bool:
	if _policy in Bot.BLIND:
		return _drink()
	var dangers := _lookout.get_dangers()
	var form := dangers.find_custom(func(each: Danger) -> bool: return not each.form.is_empty())
	if form == 0 or (form > 0 and dangers[0].seconds > ROLL_SECONDS):
		_answer(dangers[form])
		return true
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
		var on_beat: bool = beat and beat.opens_in <= -_into_beat and beat.closes_in >= 0.0
		if _policy == Bot.Policy.MASHER:
			_fingers.mash()
		elif is_free() or (on_beat and not _is_pending):
			var length: int = _hero.get_node(^"Tracker").get_length()
			var key := STRING[mini(length, STRING.size() - 1)]
			_is_pending = true
			_into_beat = _skill.blur(_skill.noise)
			_gamepad.tap(key if _me.stamina > BotStrings.RESERVE else STRING[0])


func _answer(danger: Danger) -> void:
	var chosen: StringName = danger.form.counter
	if _policy == Bot.Policy.WRONG or danger.is_misread:
		chosen = WildsHero.OTHER_STYLE[chosen]
	_legs.forget_path()
	_fingers.answer(danger, chosen, &"swap_weapon")


func _drink() -> bool:
	var potion: Array = _hero.adventure.get_items(&"consumable") if _is_hurt() else []
	potion = potion.filter(func(item: Dictionary) -> bool: return item.id.ends_with("potion"))
	if potion and is_free():
		_gamepad.tap(&"use_item" if _hero.item == potion[0].id else &"next_item")
	return not potion.is_empty()


func _is_hurt() -> bool:
	return _me.health < _me.max_health * DRINKS_BELOW


func _on_move_started(_move: StringName) -> void:
	_is_pending = false
