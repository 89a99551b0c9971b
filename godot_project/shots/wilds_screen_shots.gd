class_name WildsScreenShots
extends ShotStage
## The screens of the wilds, some way into a playthrough, at two sizes of window.

const SMALL := Vector2i(1152, 648)
const PAGES: Array[StringName] = [&"inventory", &"crafting", &"skills", &"journal", &"achievements"]


func list() -> Dictionary[String, Callable]:
	var shots: Dictionary[String, Callable] = {}
	for page in PAGES:
		shots["wilds_screen_" + page] = _page.bind(page)
	shots["wilds_screen_talk"] = _talk
	shots["wilds_screen_reading"] = _reading
	shots["wilds_screen_hud"] = _hud
	return shots


func _begin() -> Wilds:
	var wilds: Wilds = Launch.open("wilds", SEED)
	await wait(0.2)
	var adventure: BattleAdventure = wilds.adventure
	for kind: StringName in [&"material", &"currency", &"consumable", &"secondary", &"artifact"]:
		var items := adventure.get_all_items(kind)
		for index in range(0, items.size(), 1 if kind == &"material" else 2):
			adventure.add_item(
				items[index].id, 1 if items[index].stack == 1 or kind == &"artifact" else 4
			)
	adventure.give({"experience": 420})
	for skill in adventure.get_skills():
		if skill.depth == 0:
			adventure.learn(skill.id)
	for lore: Dictionary in adventure.get_objectives(&"lore").slice(0, 3):
		adventure.report(lore.id)
	return wilds


func _page(page: StringName) -> void:
	var wilds: Wilds = await _begin()
	wilds.screens.open(page)
	await _snap_both()


func _talk() -> void:
	var wilds: Wilds = await _begin()
	for person: WildsSpeech in wilds.find_children("*", "WildsSpeech", true, false).slice(0, 1):
		wilds.screens.talk(person.speaker, person.pages, person.figure)
	await wait(4.0)
	await _snap_both()


func _reading() -> void:
	var wilds: Wilds = await _begin()
	var lore: Dictionary = wilds.adventure.get_objectives(&"lore")[0]
	wilds.screens.read(lore.name, lore.text)
	await _snap_both()


func _hud() -> void:
	await _begin()
	await wait(0.6)
	await _snap_both()


func _snap_both() -> void:
	await wait(0.2)
	await camera.snap()
	get_window().size = SMALL
	await wait(0.2)
	await camera.snap("_small")
	get_window().size = Shots.SIZE
	get_tree().paused = false
