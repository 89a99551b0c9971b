extends SwarmCase
## Homes, shrines and the save.


func before_each():
	await super()
	await open()
	skip_lessons()


func visit(home: int) -> void:
	var at := scene.get_home_sites()[home].position + Vector3.UP
	hands.click(get_viewport().get_camera_3d().unproject_position(at))
	await until(get_tree().is_paused, 5.0, "the offer")
	await settle()


func test_a_rented_shrine_and_a_destroyed_swarm_outlast_a_restart():
	await visit(1)
	await click_on_words("Rent it")
	await click_on_words("Return to this shrine")
	await until_words("Shrine chosen")
	await destroy(await enter_swarm(0))
	await open()
	var inn := scene.get_home_sites()[1]
	expect(inn.is_in_force())
	expect_lt(party.led.position.distance_to(inn.position), 3.0)
	expect_has(words(), "Swarms left: 4\n35\nA Room at the Inn")
	expect("Lead the party" not in words(), "the lessons are not taught again")
	expect(not FileAccess.file_exists(Progress.path), "the combos' save is left alone")


func test_the_party_rests_only_at_a_shrine_of_its_own():
	party.members[1].fighter.take_hit(200.0, null)
	await visit(1)
	expect("Rest" not in words())
	await click_on_words("Leave")
	await visit(0)
	await click_on_words("Rest")
	expect_eq(party.members[1].reactions.get_fatigue(), 0.0)


func test_starting_anew_forgets_the_save():
	expect(scene.household.rent(&"inn_room"))
	Progress.save()
	await pad(JOY_BUTTON_START)
	await choose("Start anew")
	await choose("Start anew")
	await frames(4)
	expect(not get_tree().paused)
	expect_has(words(), "Swarms left: 5\n10\n")


func test_a_home_that_costs_too_much_is_refused_by_gamepad():
	party.led.place_at(scene.get_home_sites()[2].get_doorstep())
	await seconds(0.2)
	await pad(JOY_BUTTON_A)
	await choose("Buy it: 40 coins")
	await until_words("You have too few coins")
	expect_eq(scene.purse.get_count(&"coin"), 10)


func test_the_mill_is_lost_with_its_region_and_freed_with_the_swarm():
	var mill := scene.get_home_sites()[3]
	scene.purse.add_item(&"coin", 60)
	expect(scene.household.buy(&"mill_house") and mill.shrine.choose(party.led.fighter))
	await until_words("Millbrook falls in")
	arena.advance(scene.household.get_region(&"millbrook").seconds_left + 0.1)
	await until_words("Whoever falls now returns to: The Town Shrine")
	expect_has(words(), "Millbrook has fallen")
	await destroy(await enter_swarm(1))
	await until_words("Millbrook is free")
