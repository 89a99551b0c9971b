class_name WildsBot
extends Node
## Runs errands in the wilds by gamepad events alone, and fights whatever comes after it.

signal errand_done(errand: WildsErrand)

## Steps between two presses in a menu, and between two looks for a foe.
const PACE := 8
## It leaves alone a foe that it could reach only by going farther than this, in tiles.
const CHASES := 14

var errands: Array[WildsErrand] = []
var gamepad := BotGamepad.new()
var legs: WildsBotLegs
var arms: WildsBotArms

var _wilds: Wilds
var _foe: BattleFighter


## The map must have been in the tree for a physics frame.
func _init(wilds: Wilds, policy := Bot.Policy.READS) -> void:
	_wilds = wilds
	legs = WildsBotLegs.new(wilds, gamepad)
	arms = WildsBotArms.new(wilds.hero, gamepad, legs, policy)
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = wilds.hero.process_physics_priority - 1


func _exit_tree() -> void:
	gamepad.let_go()


func _physics_process(_delta: float) -> void:
	while errands and errands[0].is_done.call():
		errand_done.emit(errands.pop_front())
	if errands.is_empty() or not _wilds.hero.fighter.is_alive():
		gamepad.let_go()
	elif get_tree().paused:
		gamepad.let_go()
		if Engine.get_physics_frames() % PACE == 0:
			_work_menu()
	elif not arms.defend():
		if Engine.get_physics_frames() % PACE == 0:
			_foe = _pick_foe()
		if errands[0].fights and is_instance_valid(_foe) and _foe.is_alive():
			arms.attack(_foe)
		else:
			errands[0].work.call()


func _work_menu() -> void:
	var page := _wilds.screens.page
	if page == null or not page.is_visible_in_tree():
		gamepad.tap(&"ui_accept")
	elif errands[0].browse.is_valid():
		errands[0].browse.call()
	else:
		gamepad.tap(&"ui_cancel")


func _pick_foe() -> BattleFighter:
	var here := _wilds.hero.global_position
	var nearest: BattleFighter = null
	var least := CHASES
	for foe: BattleFighter in _wilds.get_pursuers():
		var spot: Vector2 = foe.get_body().global_position
		var path := legs.survey.find_path(here, spot)
		if path and path.size() < least and path[-1].distance_to(spot) < Wilds.TILE * 2.0:
			nearest = foe
			least = path.size()
	return nearest
