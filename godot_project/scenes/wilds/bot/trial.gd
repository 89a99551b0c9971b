extends BotTrial
## One encounter of the wilds, in its region alone, with what the story has given by the hall.
## The trial's `part` is the path of the encounter's site under Regions.

const STYLES: Array[StringName] = [&"axe", &"spear"]
const GEAR := {&"iron_axe": 1, &"hunting_spear": 1, &"health_potion": 2, &"phoenix_feather": 1}
const FOR_THE_EYE_HERE: Array[String] = ["Lessons", "Teacher", "Watch"]


func can_play(scene: Node, part: String) -> bool:
	return scene.has_node("%Regions/" + part + "/Encounter")


func has_style(id: StringName) -> bool:
	return id in STYLES


func _stage(scene: Node, part: String) -> BattleFighter:
	var wilds := scene as Wilds
	for region: WildsRegion in wilds.get_regions():
		if region.name != part.get_slice("/", 0):
			region.free()
	var site: Node2D = wilds.get_node("%Regions/" + part)
	var encounter: BattleEncounter = site.get_node(^"Encounter")
	for other: BattleEncounter in wilds.find_children("*", "BattleEncounter"):
		if other != encounter:
			other.get_parent().free()
	for path: String in FOR_THE_EYE_HERE:
		wilds.get_node(path).free()
	wilds.get_node(^"Arena/World/Show").free()
	Launch.show_scene(wilds)
	wilds.adventure.give({"items": GEAR, "flags": [WildsHero.SPEAR_GIVEN]})
	wilds.adventure.equip(&"hunting_spear" if style == &"spear" else &"iron_axe")
	for each: StringName in STYLES:
		wilds.hero.book.set_level(each, level)
	wilds.hero.global_position = site.global_position + Vector2(2.0 * Wilds.TILE, 0.0)
	encounter.cleared.connect(_end.bind(true))
	wilds.hero.fighter.died.connect(_end.bind(false))
	_add_bot(wilds, part, encounter.save_id)
	return wilds.hero.fighter


func _add_bot(wilds: Wilds, part: String, flag: StringName) -> void:
	# The tiles have no collisions to survey until they have had a frame.
	await get_tree().process_frame
	var bot := WildsBot.new(wilds, policy)
	var errands := WildsErrands.new(wilds, bot)
	errands.win(part, flag)
	wilds.add_child(bot)
	# The errands call back into `errands`, which this keeps alive.
	await ended
