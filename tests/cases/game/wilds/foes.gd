extends WildsCase
## Foes get to the hero.


func test_the_baked_paths_are_those_of_the_map():
	await open()
	var land: NavigationRegion2D = wilds.get_node("%Regions")
	var baked := land.navigation_polygon
	land.navigation_polygon = baked.duplicate()
	land.navigation_polygon.clear()
	land.bake_navigation_polygon(false)
	expect(land.navigation_polygon.get_vertices() == baked.get_vertices(), "bake the paths again")


func test_foes_walk_round_what_the_hero_hides_behind():
	await open(["Hall", "Fen", "Quarry"])
	fighter.immortal = true
	for encounter in wilds.find_children("*", "BattleEncounter"):
		encounter.get_parent().free()
	var hideouts := {
		"cinder_king": [Vector2(1080, 200), Vector2(1064, 104)],
		"grey_mother": [Vector2(152, 760), Vector2(136, 696)],
		"bandit": [Vector2(2008, 792), Vector2(2056, 728)],
	}
	var survey := WildsSurvey.new(wilds)
	for kind in hideouts:
		var foe: WildsFoe = load("res://scenes/wilds/foes/%s.tscn" % kind).instantiate()
		foe.position = hideouts[kind][0]
		wilds.hero.position = hideouts[kind][1]
		wilds.hero.add_sibling(foe)
		foe.fighter.get_brain().target = fighter
		expect(not survey.is_clear(foe.position, wilds.hero.position), "hidden from the " + kind)
		var hurts := record(fighter.damaged)
		var has_struck := func(): return hurts.any(func(hurt): return hurt[1] == foe.fighter)
		await until(has_struck, 8.0, "a blow of the " + kind)
		foe.free()


func test_those_who_are_called_come_from_beyond_a_placed_foes_sight():
	await open(["Hall"])
	fighter.immortal = true
	await stand_by("Hall/Encounters/Throne", Vector2(4, 0))
	var throne: BattleEncounter = at("Hall/Encounters/Throne/Encounter")
	throne.get_enemies()[0].get_brain().allies_called.emit(&"bandit", 2)
	await frames(3)
	await hear_out()
	await until(func(): return wilds.get_pursuers().size() == 3, 1.0, "the king and both bandits")
	expect_eq(throne.get_enemies().size(), 3)
