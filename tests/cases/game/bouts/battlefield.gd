extends BoutCase
## The battlefield: two armies that fight each other, and the captains who decide it.


func _init():
	timeout_seconds = 180.0


func before_each():
	await super()
	await open("battlefield")


func count_living(team: int) -> int:
	return arena.get_fighters().filter(func(it): return it.team == team and it.is_alive()).size()


func test_hundreds_fight_each_other_and_both_sides_bleed():
	expect_gt(count_living(0), 100)
	expect_gt(count_living(Waves.FOES), count_living(0))
	expect_gt(arena.get_fighters().size(), 250)
	var kills := [0, 0]
	arena.hit_resolved.connect(func(hit): kills[hit.target.team] += int(hit.killed))
	fighter.immortal = true
	await until(func(): return kills.min() >= 10, 40.0)
	expect_gt(count_living(0) + count_living(Waves.FOES), 220, "reserves fill the gaps")


func test_felling_the_captains_wins_and_those_who_stand_together_differ():
	for wave in bout.waves.get_child_count():
		await first_foe()
		var lineages := {}
		for captain in bout.waves.standing:
			lineages[captain.brain.get_form(captain.brain.get_forms()[0]).lineage] = true
		expect_gt(lineages.size(), 1)
		await until_words("Captains to fell: %d" % lineages.size(), 0.5)
		fell_the_standing()
	await until_result()
	expect_has(words(), "VICTORY")
	expect_gt(count_living(Waves.FOES), 100)


func test_the_option_swells_the_armies_with_soldiers_who_are_drawn_in_bulk():
	Settings.army_size = 1000.0
	await open("battlefield")
	Settings.army_size = Settings.DEFAULTS.army_size
	fighter.immortal = true
	var hurt := {}
	arena.hit_resolved.connect(func(hit): hurt[hit.target.get_body().get_node("../..")] = true)
	var levies: Array = bout.get_node("Arena/Muster").levies
	await until(func(): return levies.all(func(it): return it in hurt), 10.0)
	expect_near(arena.get_fighters().size(), 1000, 20)
	var drawn := 0
	for levy in levies:
		drawn += levy.get_node("%Crowd").get_count()
	expect_eq(drawn, 1000 - Muster.REGULARS)
	await until_words("%d fighters · " % arena.get_fighters().size(), 1.0)
