class_name WildsShots
extends ShotStage
## Each region of the wilds. The hero is put at its edge, and the bot plays from there.

## The story's flags in order, each with the region by which it is up.
const STORY: Dictionary[StringName, String] = {
	&"seen_camp": "Camp",
	&"met_wren": "Tuskwood",
	&"met_bram": "Tuskwood",
	&"wall_broken": "Quarry",
	&"quarry_reached": "Quarry",
	&"quarry_gate_open": "Keep",
	&"gatewarden_down": "Hall",
	&"keep_unlocked": "Hall",
	&"inner_gate_open": "Hall",
}
## Seconds after its use at which each tool is best seen.
const TOOLS: Dictionary[StringName, float] = {
	&"hook": 0.15, &"jaw_trap": 0.5, &"blast_trap": 0.5, &"caltrops": 0.5, &"smoke_pot": 0.7
}

var _wilds: Wilds
var _bot: WildsBot
var _to: WildsErrands


func list() -> Dictionary[String, Callable]:
	return {
		"wilds_meadow": _meadow,
		"wilds_camp": _camp,
		"wilds_tuskwood": _tuskwood,
		"wilds_quarry": _quarry,
		"wilds_keep": _keep,
		"wilds_hall": _hall,
		"wilds_delve": _fight.bind("Delve/Encounters/Hideout", Vector2(-1, 4)),
		"wilds_fen": _fight.bind("Fen/Encounters/Den", Vector2(5, 0)),
		"wilds_moor": _moor,
		"wilds_tools": _tools,
	}


func _meadow() -> void:
	await _begin("Meadow/Guide/WalkLesson", Vector2.ZERO)
	InputPrompts.gamepad_in_use = false
	await wait(1.0)
	await camera.snap("_start")
	_to.cut("Meadow/Thicket/Bramble2")
	_to.go("Meadow/Encounters/Pondside")
	await until(func() -> bool: return _wilds.hero.position.y < 86 * Wilds.TILE and _is_attacked())
	await camera.snap()


func _camp() -> void:
	await _begin("Camp/Hearth/Fire", Vector2(-9, 1))
	await wait(4.0)
	_to.use("Camp/People/Wren", &"met_wren")
	await until(get_tree().is_paused)
	_bot.errands.clear()
	await wait(3.0)
	await camera.snap("_speech")
	_to.use("Camp/People/Wren", &"met_wren")
	_to.go("Camp/Hearth/Fire", 1.8)
	await _finish()
	await wait(1.0)
	await camera.snap()
	for region: WildsRegion in _wilds.get_regions():
		_wilds.adventure.report(region.flag)
	_wilds.get_node(^"%Menus").open_pause()
	await camera.snap("_map")


func _tuskwood() -> void:
	await _begin("Tuskwood/Shrines/Shrine", Vector2.DOWN)
	await wait(6.0)
	_wilds.hero.global_position = (
		_at("Tuskwood/BoarPuzzle/CrackedWall").global_position + Vector2(0, 26)
	)
	await until(_is_attacked)
	await camera.snap()


func _quarry() -> void:
	await _fight("Quarry/Encounters/Diggers", Vector2(10, 1))
	_bot.errands.clear()
	_to.bomb("Quarry/BombPuzzle/Switch", Vector2.DOWN, "Quarry/BombPuzzle/BombStore")
	await _finish()
	await wait(0.1)
	await camera.snap("_bomb")


func _keep() -> void:
	await _fight("Keep/Encounters/Yard", Vector2(-8, 2))
	await _begin("Keep/Hazards/SpikeRow3", Vector2(0, 1.5))
	_wilds.adventure.report(&"gatewarden_down")
	_wilds.adventure.report(&"keep_unlocked")
	await wait(6.0)
	await until_signal(_at("Keep/Hazards/SpikeRow2/Hazard").activated)
	await wait(0.2)
	await camera.snap("_spikes")
	_to.knock_onto("Keep/PlatePuzzle/Plate", "Keep/PlatePuzzle/Guard")
	await _finish()
	await camera.snap("_plate")


func _hall() -> void:
	await _begin("Hall/Doors/WayIn", Vector2.ZERO)
	_to.win("Hall/Encounters/Throne", &"king_down")
	await until(func() -> bool: return _wilds.get_pursuers().size() > 1 and _is_attacked(), 200.0)
	await camera.snap()
	await _begin("Camp/Hearth/Fire", Vector2(0, 2))
	_wilds.adventure.report(&"hearth_lit")
	_wilds.get_node(^"%Menus").show_ending()
	await until(get_tree().is_paused)
	await camera.snap("_ending")


func _moor() -> void:
	await _begin("Moor/Trial/Statue", Vector2(0, 2))
	_at("Moor/Trial/Ring/Encounter").start()
	_to.win("Moor/Trial/Ring", &"trial_won")
	await wait(4.0)
	await until(_is_attacked)
	await camera.snap()


func _tools() -> void:
	for tool: StringName in TOOLS:
		await _begin("Meadow/Guide/WalkLesson", Vector2.ZERO)
		_wilds.adventure.add_item(tool)
		_wilds.adventure.equip(tool)
		_wilds.hero.fighter.facing = Vector2.RIGHT
		_wilds.adventure.use_secondary()
		await until_signal(_wilds.arena.projectile_launched)
		await wait(TOOLS[tool])
		await camera.snap("_" + tool)
	await _begin("Meadow/Guide/WalkLesson", Vector2.ZERO)
	_wilds.hero.fighter.passives = ["javelin"]
	_wilds.adventure.add_item(&"hunting_spear")
	_wilds.adventure.equip(&"hunting_spear")
	_wilds.hero.fighter.weapon = &"spear"
	_wilds.hero.fighter.facing = Vector2.RIGHT
	_wilds.hero.fighter.press(ComboTracker.HEAVY_KEY)
	await wait(1.0)
	_wilds.hero.fighter.release(ComboTracker.HEAVY_KEY)
	await until_signal(_wilds.arena.projectile_launched, 2.0)
	await wait(0.1)
	await camera.snap("_javelin")


func _fight(encounter: String, offset: Vector2) -> void:
	await _begin(encounter, offset)
	_to.win(encounter, _at(encounter + "/Encounter").save_id)
	await wait(5.0)
	await until(_is_attacked)
	await camera.snap()


## Opens a new game with the hero so many tiles from something.
func _begin(path: String, offset: Vector2) -> void:
	_wilds = Launch.open("wilds", SEED)
	_wilds.hero.global_position = _at(path).global_position + offset * Wilds.TILE
	_wilds.hero.fighter.immortal = true
	_catch_up(path.get_slice("/", 0))
	await wait(0.1)
	_bot = WildsBot.new(_wilds)
	_to = WildsErrands.new(_wilds, _bot)
	_wilds.add_child(_bot)


func _catch_up(region: String) -> void:
	var reached := STORY.values().rfind(region) + 1
	if region in ["Delve", "Fen", "Moor"]:
		reached = STORY.values().rfind("Keep") + 1
	for flag: StringName in STORY.keys().slice(0, reached):
		_wilds.adventure.report(flag)
	if _wilds.adventure.has_flag(&"met_bram"):
		_wilds.adventure.add_item(&"iron_axe")
		_wilds.adventure.equip(&"iron_axe")
		for lesson: String in ["Spear", "Skill", "Artifact"]:
			_wilds.get_node("Lessons/" + lesson).finish()


func _at(path: String) -> Node:
	return _wilds.get_node("%Regions/" + path)


func _finish() -> void:
	await until(func() -> bool: return _bot.errands.is_empty(), 120.0)


func _is_attacked() -> bool:
	return _wilds.get_pursuers().any(
		func(foe: BattleFighter) -> bool:
			return foe.get_brain().get_telegraph().get("progress", 0.0) > 0.6
	)
