extends BoutCase
## The battlefield: two armies that fight each other, and the captains who decide it.


## Notes where soldiers would stand, since thousands are slow to make.
class Roll:
	extends Levy
	var places := []

	func enlist(at: Vector3, _toward: Vector3) -> void:
		places.append(at)


func _init():
	timeout_seconds = 180.0


func before_each():
	await super()
	await open("battlefield")


func count_living(team: int) -> int:
	return arena.get_fighters().filter(func(it): return it.team == team and it.is_alive()).size()


func test_hundreds_fight_each_other_and_both_sides_bleed():
	expect_gt(count_living(0), 100)
	expect_gt(count_living(Bout.FOES), count_living(0))
	expect_gt(arena.get_fighters().size(), 250)
	var kills := [0, 0]
	arena.hit_resolved.connect(func(hit): kills[hit.target.team] += int(hit.killed))
	fighter.immortal = true
	await until(func(): return kills.min() >= 10, 40.0)
	expect_gt(count_living(0) + count_living(Bout.FOES), 220, "reserves fill the gaps")


func test_felling_the_captains_wins_and_those_who_stand_together_differ():
	for wave in bout.waves.all.size():
		await first_foe()
		var lineages := {}
		for captain in bout.waves.standing:
			lineages[captain.brain.get_form(captain.brain.get_forms()[0]).lineage] = true
		expect_gt(lineages.size(), 1)
		await until_words("Captains to fell: %d" % lineages.size(), 0.5)
		fell_the_standing()
	await until_result()
	expect_has(words(), "VICTORY")
	expect_gt(count_living(Bout.FOES), 100)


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
	await key(KEY_F3)
	await until(func(): return "%d fighters · " % arena.get_fighters().size() in words(), 1.0)
	await key(KEY_F3)


func test_each_captain_heals_and_so_does_their_wave():
	var captain := await first_foe()
	expect_eq(captain.brain.identity, &"battlefield_captain_1")
	fighter.health = 1.0
	captain.fighter.take_hit(100000.0, null)
	expect_near(fighter.health, 1.0 + 0.25 * fighter.max_health)
	bout.waves.standing[0].fighter.take_hit(100000.0, null)
	fighter.health = 1.0
	fell_the_standing()
	expect_near(fighter.health, 1.0 + (0.25 + 0.4) * fighter.max_health)


func test_a_fallen_levy_is_replaced_but_no_captain_is_and_nor_is_the_player():
	Settings.army_size = 400.0
	await open("battlefield")
	Settings.army_size = Settings.DEFAULTS.army_size
	fighter.immortal = true
	await seconds(0.5)
	var muster: Muster = bout.get_node("Arena/Muster")
	var soldiers := muster.levies.map(
		func(it): return it.get_node("%Ranks").get_child(0).get_child(0)
	)
	var returned := []
	for respawn in muster.replacements:
		respawn.respawned.connect(returned.append)
	for fallen in soldiers + [bout.waves.standing[0].fighter]:
		fallen.take_hit(100000.0, null)
	await seconds(3.4)
	expect_eq(returned, [])
	await seconds(0.2)
	expect(soldiers.all(func(it): return it.is_alive()))
	expect(returned.all(func(it): return it.get_body() is not Enemy))
	fighter.immortal = false
	fighter.take_hit(100000.0, null)
	await frames(2)
	expect_eq(muster.replacements[0].get_time_left(fighter), 0.0)


## Watches everybody until so many have crossed the wall's line, or the time is up.
func expect_crossings_only_in_the_gate(wanted: int, limit: float) -> void:
	var tower: Node3D = bout.get_node("Place/Wall/East/Tower")
	var half_gate: float = tower.global_position.x - tower.get_node("Shape").shape.size.x / 2.0
	var half_wall: float = bout.get_node("Place/Wall/East/Rampart/Shape").shape.size.z / 2.0
	var last := {}
	var crossed := {}
	var strays := {}
	var watch = func():
		for it in arena.get_fighters():
			var at: Vector3 = it.get_body().global_position
			var crosses: bool = last.get(it, at.z) * at.z < 0.0
			if (crosses or absf(at.z) < half_wall) and absf(at.x) > half_gate:
				strays[it] = at
			if crosses:
				crossed[it] = true
			last[it] = at.z
			if not it.is_alive():
				last.erase(it)
		return crossed.size() >= wanted
	fighter.immortal = true
	await until(watch, limit, "crossings")
	expect_eq(strays.values(), [])


func test_soldiers_cross_the_wall_only_at_the_gate():
	await expect_crossings_only_in_the_gate(12, 20.0)


func test_so_do_levies_at_the_wider_gate():
	Settings.army_size = 400.0
	await open("battlefield")
	Settings.army_size = Settings.DEFAULTS.army_size
	await expect_crossings_only_in_the_gate(20, 15.0)


func test_the_largest_armies_form_up_each_on_its_own_side_and_clear_of_the_wall():
	Settings.army_size = 5000.0
	await open("battlefield")
	Settings.army_size = Settings.DEFAULTS.army_size
	var muster: Muster = bout.get_node("Arena/Muster")
	var depths := []
	var farthest := 0.0
	muster.levies.assign(muster.levies.map(func(_it): return own(Roll.new())))
	for company in 5000 / Muster.COMPANY:
		muster._on_stepped()
	for index in muster.levies.size():
		for at in muster.levies[index].places:
			depths.append(-at.z if index % 2 else at.z)
			farthest = max(farthest, absf(at.x), absf(at.z))
	muster.levies.clear()
	# The first companies came while the scene opened.
	expect_gt(depths.size(), 5000 - Muster.REGULARS - 5 * Muster.COMPANY)
	expect_gt(depths.min(), 3.0)
	expect_lt(farthest, 89.0)
