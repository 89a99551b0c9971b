class_name CliffsBot
extends Node
## Climbs the cliffs by gamepad events alone, and fights whatever comes after it on the way.

## It leaves alone a foe that is farther than this many tiles along or up.
const SIGHT := Vector2(9.0, 0.6)
const FLYER_SIGHT := Vector2(7.0, 6.0)

var gamepad := BotGamepad.new()

var _cliffs: Cliffs
var _legs: CliffsBotLegs
var _arms: CliffsBotArms


func _init(cliffs: Cliffs) -> void:
	_cliffs = cliffs
	_legs = CliffsBotLegs.new(cliffs.hero, gamepad)
	_arms = CliffsBotArms.new(cliffs.hero, gamepad, _legs)
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = cliffs.hero.process_physics_priority - 1


func _exit_tree() -> void:
	gamepad.let_go()


func _physics_process(_delta: float) -> void:
	if not _cliffs.hero.fighter.is_alive() or _cliffs.summit.get_state() == &"cleared":
		gamepad.let_go()
		if get_tree().paused and not _cliffs.hero.fighter.is_alive():
			gamepad.tap(&"ui_accept")
	elif not _legs.fly() and not _arms.defend() and _cliffs.hero.is_on_floor():
		var foe := _pick_foe()
		if foe != null:
			_arms.attack(foe)
		else:
			_follow(CliffsRoute.find_leg(_cliffs))


func _follow(leg: Dictionary) -> void:
	if not _legs.walk_to(leg.from.x, 1.5 if leg.has("breaks") else CliffsBotLegs.NEAR):
		return
	if leg.has("breaks"):
		_arms.throw_gale(1.0)
	elif leg.has("to"):
		var stones: Array[Node2D] = []
		stones.assign(leg.get("over", []).map(_cliffs.arena.get_node))
		_legs.leap(leg.to.x, stones)


func _pick_foe() -> BattleFighter:
	var nearest: BattleFighter = null
	var least := INF
	for foe: BattleFighter in _cliffs.arena.get_fighters():
		var brain := foe.get_brain()
		if brain == null or foe.immortal or not foe.is_alive() or not brain.get_current_target():
			continue
		var gap := CliffsRoute.tile_of(foe.get_body()) - CliffsRoute.tile_of(_cliffs.hero)
		var sight := FLYER_SIGHT if brain.archetype == &"gull" else SIGHT
		var is_level := absf(gap.y) < sight.y or foe.get_state() == &"launched"
		var is_seen := absf(gap.x) < sight.x and is_level
		if (is_seen or _cliffs.summit.is_member(_cliffs.hero.fighter)) and gap.length() < least:
			nearest = foe
			least = gap.length()
	return nearest
