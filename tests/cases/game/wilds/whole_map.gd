extends WildsCase
## All that the data has can be got from what stands on the map, and all of that can be walked to.

## What the story opens, in order, and something that lies behind each.
const WAYS := {
	"Meadow/Thicket/Bramble2": "Camp/People/Wren",
	"Camp/EastGate/Gate": "Tuskwood/Shrines/Shrine",
	"Tuskwood/BoarPuzzle/CrackedWall": "Quarry/Shrines/Shrine",
	"Quarry/BombPuzzle/Gate": "Keep/Shrines/Shrine",
	"Keep/Door/LockedGate": "Keep/PlatePuzzle/Plate",
	"Keep/PlatePuzzle/Gate": "Hall/Encounters/Throne",
	"Hall/Doors/Treasury": "Hall/Finds/Ember",
}
## The properties by which things on the map report to the adventure.
const REPORTS := ["save_id", "flag", "reports", "lore", "victory"]
## How often the foes that come back are hunted.
const HUNTS := 12


func test_the_ways_open_in_order_and_then_everything_can_be_walked_to():
	await open()
	add_bot()
	for way in WAYS:
		expect(not can_walk_to(WAYS[way]), "%s before %s" % [WAYS[way], way])
		at(way).on = true
		await frames(2)
		expect(can_walk_to(WAYS[way]), "%s after %s" % [WAYS[way], way])
	for prop in wilds.find_children("*", "WildsProp"):
		prop.on = prop.opens
	await frames(2)
	var reached := bot.legs.survey.flood(wilds.hero.position)
	var inside := Rect2i(wilds.get_bounds()).grow(-int(Wilds.TILE))
	expect(reached.keys().all(func(cell): return inside.has_point(cell * int(Wilds.TILE))), "edge")
	var stranded := []
	for thing in wilds.get_node("%Regions").find_children("*"):
		if thing is BattleProp or thing is BattleEncounter:
			var is_thrown_at: bool = thing is BattleProp and thing.get_parent().name == &"Switch"
			if not is_near(
				reached, thing.get_parent().global_position, 4.5 if is_thrown_at else 1.75
			):
				stranded.append(wilds.get_path_to(thing))
	expect_eq(stranded, [])
	var saved_as := []
	for thing in wilds.get_node("%Regions").find_children("*"):
		if thing.get("save_id"):
			saved_as.append(StringName(thing.save_id))
	expect_eq(saved_as.filter(func(id): return saved_as.count(id) > 1), [], "ids used twice")


func test_every_objective_skill_recipe_and_item_can_be_had():
	await open()
	var gained := record(adventure.item_gained)
	fighter.immortal = true
	var pickups := wilds.find_children("*", "BattlePickup")
	var made := []
	defend_often()
	hunt()
	# One thing leads to another, so the map is gone over several times. Nothing on it gives twice.
	for lap in 7:
		report_the_map()
		for pickup in pickups:
			pickup.take()
		for skill in adventure.get_skills():
			if skill.refusal.is_empty():
				adventure.learn(skill.id)
		make_the_rest(made)
	var had := gained.map(func(gain): return gain[0]) + adventure.starting_items.keys()
	expect_eq(ids(adventure.get_skills(), func(it): return not it.learned), [], "skills")
	expect_eq(ids(adventure.get_recipes(), func(it): return it.id not in made), [], "recipes")
	expect_eq(ids(adventure.get_all_items(), func(it): return it.id not in had), [], "items")
	expect_eq(ids(adventure.get_objectives(), func(it): return it.state != &"done"), [], "goals")
	expect_eq(adventure.get_items(&"artifact").size(), 26)


func is_near(reached: Dictionary, point: Vector2, tiles: float) -> bool:
	for x in range(-5, 6):
		for y in range(-5, 6):
			var cell := WildsSurvey.cell_of(point) + Vector2i(x, y)
			if (
				cell in reached
				and (Vector2(cell) + Vector2(0.5, 0.5)).distance_to(point / Wilds.TILE) <= tiles
			):
				return true
	return false


func ids(entries: Array, is_wanted: Callable) -> Array:
	return entries.filter(is_wanted).map(func(entry): return entry.id)


func report_the_map() -> void:
	for thing in wilds.get_node("%Regions").find_children("*"):
		if thing is WildsTrial and not adventure.is_done(thing.objective):
			adventure.start_objective(thing.objective)
		# A speech counts only when it is due, and a flag only when something raises it.
		if thing is WildsSpeech and not thing.is_due():
			continue
		if (
			thing is WildsFlag
			and thing.get_incoming_connections().all(
				func(it): return it.callable.get_method() != &"raise"
			)
		):
			continue
		for property in REPORTS:
			if thing.get(property) and not adventure.has_flag(thing.get(property)):
				adventure.report(thing.get(property))


func defend_often() -> void:
	var attacker: BattleFighter = at("Quarry/Encounters/Diggers/Encounter").get_enemies()[0]
	for time in 10:
		for defence in [ComboTracker.DODGE_KEY, ComboTracker.GUARD_KEY]:
			fighter.stamina = fighter.max_stamina
			fighter.facing = wilds.hero.position.direction_to(attacker.get_body().global_position)
			fighter.press(defence)
			arena.advance(0.05)
			fighter.take_hit(1.0, attacker)
			fighter.release(defence)
			arena.advance(0.7)


func hunt() -> void:
	for region in wilds.get_regions():
		var placed: Node = load(region.scene_file_path).instantiate()
		for encounter in placed.find_children("*", "BattleEncounter"):
			for brain in encounter.get_parent().find_children("*", "EnemyBrain"):
				for time in HUNTS if encounter.returns_after > 0.0 else 1:
					adventure.report_kill(brain.archetype)
		placed.free()


## Makes each recipe that is not yet `made`, at the stations that the map has, after what it needs.
func make_the_rest(made: Array) -> void:
	var stations := wilds.find_children("*", "WildsStation").map(func(it): return it.station)
	for recipe in adventure.get_recipes():
		if recipe.known and recipe.id not in made and make(recipe.id, stations, 4):
			made.append(recipe.id)


func make(id: StringName, stations: Array, depth: int) -> bool:
	for need in adventure.get_recipe(id).needs.filter(func(it): return it.have < it.count):
		for source in adventure.get_recipes().filter(func(it): return it.makes == need.id):
			while depth > 0 and adventure.get_count(need.id) < need.count:
				if not make(source.id, stations, depth - 1):
					break
	var station: StringName = adventure.get_recipe(id).station
	adventure.station = station if station in stations else &""
	if adventure.get_recipe(id).refusal == &"bag_full":
		for item in adventure.get_items(&"consumable"):
			adventure.discard(item.id, item.count)
	return adventure.craft(id)
