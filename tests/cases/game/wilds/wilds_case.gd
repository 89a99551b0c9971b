class_name WildsCase
extends ScreenCase
## For cases that play a part of the wilds. They place the hero, and the bot does the rest by input.

var wilds: Wilds
var adventure: BattleAdventure
var bot: WildsBot
var to: WildsErrands


func _init():
	timeout_seconds = 240.0


## With regions named, the others are left out, which is quicker.
func open(regions := []) -> void:
	var scene: Wilds = load(LaunchOptions.path_of("wilds")).instantiate()
	scene.random_seed = 1
	for region in scene.get_regions():
		if regions and String(region.name) not in regions:
			region.free()
	adopt(Launch.show_scene(scene))
	await frames(2)


func adopt(scene: Wilds) -> void:
	wilds = scene
	adventure = wilds.adventure
	arena = wilds.arena
	fighter = wilds.hero.fighter
	book = wilds.hero.book


func add_bot() -> void:
	bot = WildsBot.new(wilds)
	to = WildsErrands.new(wilds, bot)
	wilds.add_child(bot)


func at(path: String) -> Node:
	return wilds.get_node("%Regions/" + path)


## Puts the hero so many tiles from something.
func stand_by(path: String, tiles := Vector2(0, 1.2)) -> void:
	wilds.hero.global_position = at(path).global_position + tiles * Wilds.TILE
	await frames(3)


func run_errands(limit := 60.0) -> bool:
	var titles := ", ".join(bot.errands.map(func(errand): return errand.title))
	return await until(func(): return bot.errands.is_empty(), limit, titles)


func can_walk_to(path: String) -> bool:
	var spot: Vector2 = at(path).global_position
	var way := bot.legs.survey.find_path(wilds.hero.global_position, spot)
	return way[-1].distance_to(spot) < Wilds.TILE * 2.0


func fell(encounter: BattleEncounter) -> void:
	for enemy in encounter.get_enemies():
		enemy.take_hit(100000.0, fighter)


func fell_all(encounter: BattleEncounter) -> void:
	var is_cleared := func():
		fell(encounter)
		return encounter.get_state() == &"cleared"
	await until(is_cleared, 20.0, "the last wave")


func talk_to(person: String) -> String:
	await stand_by("Camp/People/" + person)
	await pad(JOY_BUTTON_A)
	return await hear_out()


## Presses on through a speech, and returns all that was on the screen.
func hear_out() -> String:
	var heard := ""
	for press in 20:
		if not get_tree().paused:
			break
		heard += words(wilds.screens)
		await pad(JOY_BUTTON_A)
	return heard


func state_of(objective: StringName) -> StringName:
	return adventure.get_objective(objective).state
