extends WildsCase
## Quitting to the title and coming back, starting anew, and saves from before the wilds.

const OLD_SAVE := """(
    format: 1,
    style: "sword",
    specialty: Some("sword"),
    experience: {"axe": 200, "sword": 6600},
    mastery: {"cleaver": 45},
)"""


func come_in_from_the_title() -> void:
	await choose("More to play")
	await choose("Wilds")
	await until(func(): return get_tree().current_scene is Wilds, 5.0, "the wilds")
	adopt(get_tree().current_scene)
	await frames(3)


func quit_to_the_title() -> void:
	await pad(JOY_BUTTON_START)
	await choose("Save and quit")
	await settle()


func describe() -> Dictionary:
	var props := {}
	for prop in wilds.find_children("*", "WildsProp"):
		if not prop.get_parent().has_node("Hazard"):
			props[wilds.get_path_to(prop)] = prop.on
	var encounters := wilds.find_children("*", "BattleEncounter").filter(
		func(it): return it.save_id
	)
	return {
		tile = WildsSurvey.cell_of(wilds.hero.position),
		health = fighter.health,
		weapon = fighter.weapon,
		outfit = wilds.hero.get_node("Figure").outfit,
		passives = fighter.get_worn_effects(),
		items = adventure.get_items(),
		skills = adventure.get_skills(),
		experience = adventure.get_experience(),
		objectives = adventure.get_objectives(),
		encounters = encounters.map(func(it): return it.get_state()),
		target = wilds.get_node("%Compass").target.name,
		props = props,
	}


func expect_same(now: Dictionary, before: Dictionary) -> void:
	for part in before:
		if part == "props":
			expect_eq(
				before.props.keys().filter(func(it): return now.props[it] != before.props[it]), []
			)
		else:
			expect_eq(now[part], before[part], part)


func test_continuing_restores_everything_and_starting_anew_nothing():
	write_over(Progress.path, OLD_SAVE)
	await enter(FightMenus.TITLE)
	await come_in_from_the_title()
	var fresh := describe()
	await talk_to("Wren")
	await talk_to("Bram")
	adventure.give({items = {iron = 3, wood = 2, crimson = 1}, experience = 100})
	await stand_by("Camp/Stations/Anvil")
	expect(adventure.craft(&"iron_axe") and adventure.learn(&"quick_draw"))
	adventure.equip(&"crimson")
	for thing in ["Meadow/Finds/TravellersChest", "Camp/Writings/HearthRule", "Camp/Finds/Herb"]:
		await stand_by(thing)
		await pad(JOY_BUTTON_A)
		await hear_out()
	for thing in ["Tuskwood/BoarPuzzle/CrackedWall", "Quarry/Shortcut/Lever"]:
		at(thing + "/Prop").set_on(true)
	await stand_by("Quarry/Encounters/WolfGap")
	await fell_all(at("Quarry/Encounters/WolfGap/Encounter"))
	await stand_by("Quarry/Shrines/Shrine")
	await stand_by("Quarry/Finds/DroversChest")
	await pad(JOY_BUTTON_DPAD_LEFT)
	fighter.health = 123.0
	var before := describe()
	expect_eq([before.weapon, before.outfit], [&"spear", &"crimson"])
	expect_eq(before.props.values().count(true) - fresh.props.values().count(true), 7)

	await quit_to_the_title()
	await come_in_from_the_title()
	expect_same(describe(), before)
	expect_eq(FileAccess.get_file_as_string(Progress.path), OLD_SAVE, "the fights' own save")

	await pad(JOY_BUTTON_START)
	await choose("Start anew")
	await choose("Start anew")
	await frames(3)
	adopt(get_tree().current_scene)
	expect_same(describe(), fresh)


func test_a_save_with_no_adventure_in_it_begins_one_and_keeps_its_levels():
	write_over(Progress.path.get_base_dir().path_join(Wilds.SAVE_SLOT), OLD_SAVE)
	await open()
	expect(not get_tree().paused, "no question is asked")
	expect_eq([book.get_mastery(&"cleaver"), book.get_experience(&"axe")], [45, 200])
	expect_eq([fighter.weapon, state_of(&"cold_hearth")], [&"axe", &"active"])
