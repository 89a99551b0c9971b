class_name WildsErrands
extends RefCounted
## Gives the bot errands about the things on the map, which are named by their paths under Regions.
##
## Keep it for as long as they run: they call back into it.

## The bot stands this far before a wall that it wants charged, and from a switch that it bombs.
const BAIT_PIXELS := 26.0
const THROW_PIXELS := 48.0
## It knocks a foe that stands within this of the plate, from this far behind.
const KNOCK_PIXELS := 52.0
const BEHIND_PIXELS := 24.0

var _wilds: Wilds
var _hero: WildsHero
var _adventure: BattleAdventure
var _bot: WildsBot


func _init(wilds: Wilds, bot: WildsBot) -> void:
	_wilds = wilds
	_hero = wilds.hero
	_adventure = wilds.adventure
	_bot = bot


func go(path: String, tiles := 2.0) -> void:
	var spot := _node(path).global_position
	var is_there := func() -> bool: return _hero.position.distance_to(spot) <= tiles * Wilds.TILE
	_add("reaches", path, is_there, _bot.legs.walk_to.bind(spot))


## Talks to someone, or works something, until the flag is up.
func use(path: String, flag: StringName) -> void:
	_add("uses", path, _adventure.has_flag.bind(flag), _use.bind(_node(path)))


func take(path: String) -> void:
	_add("takes", path, _node(path).get_node(^"Find").is_taken, _use.bind(_node(path)))


func rest(path: String) -> void:
	var is_whole := func() -> bool: return _hero.fighter.health >= _hero.fighter.max_health
	go(path)
	_add("rests at", path, is_whole, _use.bind(_node(path)))


func cut(path: String) -> void:
	_add("cuts", path, _node(path).get.bind(&"on"), _cut.bind(_node(path)))


## Stays at an encounter until the flag is up.
func win(path: String, flag: StringName) -> void:
	_add("wins", path, _adventure.has_flag.bind(flag), _seek.bind(_node(path)))


func craft(path: String, recipe: StringName) -> void:
	var made: StringName = _adventure.get_recipe(recipe).makes
	var is_made := func() -> bool: return _adventure.get_count(made) > 0
	var errand := _add("makes %s at" % recipe, path, is_made, _use.bind(_node(path)))
	errand.browse = _pick.bind(&"crafting", recipe)


func learn(skill: StringName) -> void:
	var open := _bot.gamepad.tap.bind(&"wilds_menu")
	var errand := _add("learns", skill, _adventure.has_skill.bind(skill), open)
	errand.browse = _pick.bind(&"skills", skill)


## Has a boar charge the wall. `side` is the way from the wall to the open ground.
func lure(path: String, boars: String, side: Vector2) -> void:
	var spot := _node(path).global_position + side * BAIT_PIXELS
	var bait := _bait.bind(spot, _node(boars).get_node(^"Encounter"))
	_add("lures a boar through", path, _node(path).get.bind(&"on"), bait).fights = false


## Throws bombs from one side of a thing, and fetches more from the store when it runs out.
func bomb(path: String, side: Vector2, store := "") -> void:
	var throw := _throw.bind(_node(path).global_position, side, store)
	_add("bombs", path, _node(path).get.bind(&"on"), throw)


func knock_onto(path: String, guards: String) -> void:
	var knock := _knock.bind(_node(path).global_position, _node(guards).get_node(^"Encounter"))
	_add("knocks a foe onto", path, _node(path).get.bind(&"on"), knock).fights = false


func _add(verb: String, what: String, until: Callable, how: Callable) -> WildsErrand:
	_bot.errands.append(WildsErrand.new("%s %s" % [verb, what], until, how))
	return _bot.errands[-1]


func _node(path: String) -> Node2D:
	return _wilds.get_node("%Regions/" + path)


func _use(thing: Node2D) -> void:
	var in_reach := _hero.fighter.get_interactable()
	if in_reach == null or in_reach.get_parent() != thing:
		_bot.legs.walk_to(thing.global_position)
	elif _bot.arms.is_free():
		_bot.legs.stand()
		_bot.gamepad.tap(&"interact")


func _seek(site: Node2D) -> void:
	var left: Array[BattleFighter] = site.get_node(^"Encounter").get_enemies()
	_bot.legs.walk_to((left[0].get_body() if left else site).global_position, Wilds.TILE)


func _cut(thing: Node2D) -> void:
	var spot := thing.global_position
	if _bot.legs.walk_to(spot, WildsBotArms.REACH) and _bot.legs.face(spot - _hero.position):
		if _bot.arms.is_free():
			_bot.gamepad.tap(&"attack_light")


# Rolling aside is the arms' business.
func _bait(spot: Vector2, boars: BattleEncounter) -> void:
	var herd := boars.get_enemies()
	if herd and herd[0].get_brain().get_current_target() == null:
		spot = herd[0].get_body().global_position
	_bot.legs.walk_to(spot)


func _throw(target: Vector2, side: Vector2, store: String) -> void:
	var is_lit := _wilds.arena.get_projectiles().any(
		func(it: Dictionary) -> bool: return it.team == _hero.fighter.team
	)
	if is_lit or not _bot.arms.is_free():
		_bot.legs.stand()
	elif _adventure.get_count(&"bomb") == 0:
		_use(_node(store))
	elif &"bomb" not in _adventure.get_equipped(&"secondary"):
		_bot.gamepad.tap(&"next_secondary")
	elif _bot.legs.walk_to(target + side * THROW_PIXELS, 8.0) and _bot.legs.face(-side):
		_bot.gamepad.tap(&"use_secondary")


func _knock(plate: Vector2, guards: BattleEncounter) -> void:
	var guard := guards.get_enemies()
	if guard.is_empty() or guard[0].get_brain().get_current_target() == null:
		_bot.legs.walk_to(plate)
		return
	var spot: Vector2 = guard[0].get_body().global_position
	var outward := plate.direction_to(spot)
	var stance := spot.direction_to(_hero.position)
	if spot.distance_to(plate) > KNOCK_PIXELS:
		_bot.legs.walk_to(plate - outward * BEHIND_PIXELS)
	elif stance.dot(outward) < 0.8 and spot.distance_to(plate) > Wilds.TILE:
		var turn := clampf(stance.angle_to(outward), -0.9, 0.9)
		_bot.legs.walk_to(spot + stance.rotated(turn) * BEHIND_PIXELS)
	elif _bot.legs.walk_to(spot, WildsBotArms.REACH) and _bot.legs.face(spot - _hero.position):
		if _bot.arms.is_free():
			_bot.gamepad.tap(&"attack_heavy")


# Turns to a page of the satchel, and moves the focus to an entry by the d-pad.
func _pick(page_name: String, id: StringName) -> void:
	var page := _wilds.screens.page
	if page.name != page_name.to_pascal_case():
		_bot.gamepad.tap(&"page_right")
		return
	for button: Button in page.find_children("*", "Button", true, false):
		if button.is_visible_in_tree() and button.get(&"entry") and button.entry.id == id:
			var offset := button.global_position - page.focused().global_position
			if offset.is_zero_approx():
				_bot.gamepad.tap(&"ui_accept")
			elif absf(offset.y) > button.size.y / 2.0:
				_bot.gamepad.tap(&"ui_down" if offset.y > 0.0 else &"ui_up")
			else:
				_bot.gamepad.tap(&"ui_right" if offset.x > 0.0 else &"ui_left")
