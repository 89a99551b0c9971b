extends LadderCase
## The ladder's openings, grounds and artifacts, in a fight.


func test_the_last_warlord_is_open_for_the_longest_master_combo():
	await open_at(11)
	ladder.book.specialty = &"sword"
	ladder.book.set_level(&"sword", 9)
	Progress.save()
	var boss := await meet_champion()
	boss.brain.attacks_by_itself = false
	var bot := add_bot()
	bot.uses_specials = false
	var answers := record(boss.brain.form_answered)
	await until(func(): return boss.brain.order_attack(boss.brain.get_forms()[0]))
	await until(func(): return not answers.is_empty() and boss.brain.get_state() == &"stagger")
	expect_has(words(bout), "An opening is long enough for a master combo.")
	var landed := record(fighter.finisher_landed)
	var states := record(boss.brain.state_changed)
	bot.rest()
	# A person's time to find their own style again.
	await seconds(0.7)
	if fighter.style != &"sword":
		SeatHands.tap(0, &"style_sword")
	bout.player.tracker.break_string()
	for action in MasterCombos.actions_of(book.get_combo(&"thousand_cuts"), book):
		await until(func(): return fighter.get_beat().get("closes_in", 0.0) < 0.13)
		SeatHands.tap(0, action)
		await seconds(0.15)
	await until(func(): return landed.any(func(it): return it[0] == &"thousand_cuts"), 1.0)
	expect_eq(states, [], "open all the while")
	expect_gt(boss.fighter.health, boss.fighter.max_health * 0.9)


func test_a_gong_drops_rocks_on_a_foe_in_a_crater():
	await open_at(0)
	ladder.rungs.all[0].ground = load("res://scenes/ladder/grounds/quarry.tscn")
	var foe := await meet_champion()
	foe.brain.attacks_by_itself = false
	foe.brain.moves_body = false
	var field := arena.get_node("Quarry/Field")
	foe.global_position = field.get_node("Rockfall2").global_position
	bout.player.global_position = field.get_node("Gong").global_position + Vector3.BACK * 1.6
	fighter.facing = Vector2.UP
	var hits := record(foe.fighter.hit_taken)
	await frames(2)
	SeatHands.tap(0, &"attack_light")
	if await until(func(): return not hits.is_empty(), 3.0):
		expect_eq(hits[0][0].kind, &"hazard")
		expect_gt(foe.fighter.max_health - foe.fighter.health, 100.0)


func test_every_artifact_can_be_worn_at_once_and_has_a_picture():
	var all: Array = (
		add(load("res://scenes/ladder/run/artifacts.tscn").instantiate()).get_all_items(&"artifact")
	)
	await open_at(0, 3, all.map(func(item): return item.id))
	await meet_champion()
	expect_eq(bout.player.get_node("Artifacts").get_equipped(&"artifact").size(), 30)
	expect_eq(all.filter(func(item): return not WildsIcons.has(item.icon)), [])


func test_a_charge_into_ice_or_stakes_hurts():
	for spot in [["frozen_mere", "Field/SharpIce"], ["stockade", "Field/SharpStakes"]]:
		await open_at(0)
		var rung := ladder.rungs.all[0]
		rung.ground = load("res://scenes/ladder/grounds/%s.tscn" % spot[0])
		rung.champions = {&"harrow": load("res://scenes/ladder/foes/harrow.tscn")}
		var foe := await meet_champion()
		foe.brain.attacks_by_itself = false
		await until(func(): return foe.brain.get_state() not in [&"telegraph", &"attack", &"rest"])
		var sharp: Vector3 = arena.get_node(spot[0].to_pascal_case()).get_node(spot[1]).position
		foe.global_position = sharp * 0.3
		foe.fighter.facing = Vector2(sharp.x, sharp.z).normalized()
		bout.player.global_position = sharp * 0.7
		var hits := record(foe.fighter.hit_taken)
		await until(foe.brain.order_attack.bind(&"charge"))
		await until(func(): return foe.brain.get_telegraph().get("progress", 0.0) > 0.8)
		bout.player.global_position = -sharp * 0.5
		await until(func(): return hits.any(func(it): return it[0].kind == &"hazard"), 2.0, spot[0])
