extends "res://harness/adventure_case.gd"


func test_gear_reaches_the_fighter_and_its_book():
	await in_both(
		func():
			add_hero({"pike": 1, "hatchet": 1, "coat": 1})
			expect_eq([hero.weapon, book.style], [&"spear", &"axe"])
			var slots := record(adventure.equipment_changed)
			expect(adventure.cycle(&"weapon"))
			expect_eq([hero.weapon, slots], [&"axe", [[&"weapon"]]])
			hero.take_hit(10.0, null)
			expect_near(lost(hero), 5.0)
			adventure.unequip(&"coat")
			hero.take_hit(10.0, null)
			expect_near(lost(hero), 15.0)
	)


func test_a_secondary_weapon_shoots_until_it_has_no_ammunition():
	await in_both(
		func():
			add_hero({"sling": 1, "pebble": 2})
			var dummy := add_dummy(Vector2(5, 0))
			var refusals := record(adventure.refused)
			for shot in 3:
				adventure.use_secondary()
				run(1.0)
			expect_near(lost(dummy), 20.0)
			expect_eq(refusals, [[&"use_secondary", &"sling", &"no_ammo"]])
			expect_eq(
				fields(adventure.get_item(&"sling"), "ammo_count use_refusal"), [0, &"no_ammo"]
			)
	)


func test_a_temporary_weapon_of_another_style_comes_and_goes():
	add_hero({"pike": 1, "club": 1})
	add_dummy(Vector2(1.5, 0))
	var worn_out := record(adventure.weapon_wore_out)
	expect(adventure.use_item(&"club"))
	expect_eq([hero.weapon, book.style], [&"mace", &"mace"])
	expect_eq(fields(adventure.get_temporary_weapon(), "id left most"), [&"club", 1, 1])
	hero.tap(L)
	run(1.5)
	expect_eq([hero.weapon, book.style, worn_out], [&"spear", &"axe", [[&"club"]]])
	expect_gt(book.get_experience(&"mace"), 0)


func test_kills_drop_loot_where_they_fall_and_move_a_quest_on():
	await in_both(
		func():
			add_hero({"ore": 1})
			var drops := record(adventure.dropped)
			var done := record(adventure.objective_completed)
			adventure.report(&"talk")
			kill(&"rabbit", Vector2(4, 2))
			expect_eq(drops, [[&"gold", 3, point(Vector2(4, 2))]])
			var step: Dictionary = adventure.get_objective(&"hunt").steps[0]
			expect_eq(fields(step, "text progress count done"), ["Hunt", 1, 2, false])
			kill(&"rabbit")
			adventure.report(&"talk")
			expect_eq(done, [[&"hunt"]])
			expect_eq([adventure.get_count(&"gold"), adventure.get_count(&"ore")], [106, 0])
			expect_gt(adventure.get_experience(), 0)
	)


func test_an_allys_kills_count_only_for_a_party():
	add_hero()
	var ally := add_fighter(Vector2(0, 5), 0)
	for party in [false, true]:
		adventure.party = party
		add_enemy(&"rabbit", Vector2(30, 0)).get_fighter().take_hit(1e6, ally)
		expect_eq(adventure.get_count(&"gold"), 3 if party else 0)


func test_a_challenge_goes_by_combat_time_with_or_without_a_fighter():
	add_hero()
	var alone = add(new_adventure(), arena)
	for it in [adventure, alone]:
		var failures := record(it.objective_failed)
		it.report(&"gong")
		await frames(5)
		run(1.5)
		expect_near(it.get_objective(&"race").seconds_left, 0.5, 0.001)
		run(0.6)
		expect_eq([failures, it.get_objective(&"race").state], [[[&"race"]], &"failed"])
		expect(it.start_objective(&"race"))
		it.report(&"post")
		expect(it.is_done(&"race"))


func test_screens_are_told_why_a_recipe_or_a_skill_is_refused():
	add_hero({"ore": 1})
	var reasons := []
	for mend in [
		func(): expect(adventure.give({experience = 10}) and adventure.learn(&"sewing")),
		func(): adventure.station = &"forge",
		func(): adventure.add_item(&"ore"),
	]:
		reasons.append(adventure.get_recipe(&"coat").refusal)
		expect(not adventure.craft(&"coat"))
		mend.call()
	expect_eq(reasons, [&"locked", &"station", &"materials"])
	expect_eq(adventure.get_refusal_text(&"materials"), "You don't have enough.")
	var recipe := adventure.get_recipe(&"coat")
	expect_eq(fields(recipe, "name known refusal"), ["Coat", true, &""])
	expect_eq(fields(recipe.needs[0], "name count have"), ["Bog ore", 2, 2])
	expect(adventure.craft(&"coat"))
	expect_eq(adventure.get_items().map(func(it): return it.id), [&"coat"])
	var skills := adventure.get_skills(&"craft").map(fields.bind("depth learned refusal"))
	expect_eq(skills, [[0, true, &"learned"], [1, false, &""]])


func test_a_skill_teaches_combos_and_a_technique():
	add_hero()
	var learned := record(book.combo_learned)
	var moves := record(hero.move_started)
	adventure.give({experience = 10})
	expect(not adventure.use_technique(&"kick"))
	expect(adventure.learn(&"sewing") and adventure.learn(&"brawling"))
	expect_has(learned, [&"timber"])
	expect(adventure.use_technique(adventure.get_techniques()[0]))
	expect_eq(moves, [[&"kick"]])


func test_a_reward_waits_for_room_and_can_be_passed_on_as_it_was_heard():
	adventure = own(new_adventure())
	adventure.bag_slots = 1
	var rewards := record(adventure.rewarded)
	var typed: Dictionary[StringName, int] = {&"ore": 7}
	expect(adventure.give({items = typed, flags = ["gate"]}, &"chest"))
	expect(not adventure.give({items = typed}, &"chest"))
	expect(adventure.give(rewards[0][0]))
	expect_eq(fields(adventure.get_waiting()[0], "id count have"), [&"ore", 9, 5])
	adventure.bag_slots = 3
	expect_eq([adventure.get_count(&"ore"), adventure.get_used_slots()], [14, 3])
	expect(adventure.has_flag(&"gate") and adventure.was_given(&"chest"))


func test_a_fighter_that_comes_later_is_equipped_and_one_that_is_left_is_not():
	adventure = new_adventure({"coat": 1, "pike": 1})
	var body := new_body(Vector2.ZERO, [adventure])
	arena.add_child(body)
	hero = BattleFighter.new()
	body.add_child(hero)
	await frames(1)
	expect_eq([hero.weapon, hero.get_worn_effects()], [&"spear", PackedStringArray(["tough"])])
	var other := add_fighter(Vector2(0, 5), 0)
	adventure.fighter = other
	expect_eq([hero.get_worn_effects().size(), other.get_worn_effects().size()], [0, 1])
	adventure.free()
	expect_eq(other.get_worn_effects().size(), 0)


func test_an_edit_of_the_data_comes_into_play_and_loses_nothing():
	add_hero({"coat": 1, "brew": 2})
	write_file("adventure.ron", DATA.replace("0.5", "0.25").replace('"brew"', '"ale"'))
	var soon := func(condition: Callable):
		await until(
			func():
				OS.delay_msec(20)
				return condition.call()
		)
	await soon.call(func(): return hero.get_stat(&"damage_taken") == 0.25)
	expect_eq(adventure.get_items().size(), 1)
	write_file("adventure.ron", DATA)
	await soon.call(func(): return adventure.get_items().size() == 2)
	expect_eq(adventure.get_count(&"brew"), 2)


func test_the_equipment_follows_the_weapon_that_the_fighter_draws():
	add_hero({"broad_axe": 1, "pike": 1})
	var slots := record(adventure.equipment_changed)
	var changes := [
		[hero.next_weapon, &"spear", [&"pike"]],
		[hero.set.bind("weapon", &"axe"), &"axe", [&"broad_axe"]],
		[hero.set.bind("style", &"sword"), &"sword", []],
		[book.set.bind("style", &"axe"), &"axe", [&"broad_axe"]],
	]
	for change in changes:
		change[0].call()
		expect_eq([hero.weapon, Array(adventure.get_equipped(&"weapon"))], change.slice(1))
		expect_eq(hero.get_stat(&"damage_taken"), 0.5 if hero.weapon == &"axe" else 1.0)
	expect_eq(slots.size(), changes.size())


func test_a_load_in_another_style_keeps_the_saved_weapon_equipped():
	add_hero({"broad_axe": 1})
	var saved := book.get_save_text()
	hero.style = &"sword"
	expect_eq(book.load_save_text(saved), OK)
	expect_eq([hero.weapon, Array(adventure.get_equipped(&"weapon"))], [&"axe", [&"broad_axe"]])


func test_a_draw_follows_its_seed_and_has_only_what_is_not_carried():
	add_hero()
	var draw := func(count, number):
		return adventure.draw_items(&"artifact", count, number).map(func(it): return it.id)
	var first: Array = draw.call(3, 7)
	expect_eq([first.size(), draw.call(3, 7)], [3, first])
	expect_ne(draw.call(3, 8), first)
	adventure.add_item(first[0])
	expect_eq(draw.call(2, 7), first.slice(1))
	expect_eq(draw.call(99, 7).size(), adventure.get_all_items(&"artifact").size() - 1)
	expect_error('unknown item kind "relic"')
	expect_eq(adventure.draw_items(&"relic", 3, 7), [])
