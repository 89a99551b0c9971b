extends SwarmCase
## Several leaders in one party.

const KEYBOARD := SeatHands.KEYBOARD


func after_each():
	super()
	get_tree().unload_current_scene()
	Seats.clear()


func open_for(devices: Array) -> void:
	for device in devices:
		Seats.take(device)
	await open()


func panel_words(place: int) -> String:
	return words(scene.hud.get_node("%SeatPanels").get_child(place))


func expect_each_controls_only_their_own(devices: Array) -> void:
	await open_for(devices)
	var leaders := party.leaders
	expect_eq(leaders, party.members.slice(0, devices.size()))
	for place in devices.size():
		SeatHands.hold(devices[place], &"move_left")
		SeatHands.tap(devices[place], &"next_member")
		await frames(3)
		expect_eq(
			leaders.filter(func(it): return it.fighter.move_direction.x < 0), [leaders[place]]
		)
		SeatHands.hold(devices[place], &"move_left", false)
	var swarm := (await enter_swarm(1)).swarm
	var deeds := leaders.map(func(leader): return record(leader.lock_on.action_started))
	for place in devices.size():
		leaders[place].lock_on.overdrive = 50.0
		SeatHands.tap(devices[place], &"next_foe")
		SeatHands.tap(devices[place], &"action_two")
		await until(func(): return not deeds[place].is_empty(), 2.0, "the action")
		expect_eq(leaders.filter(func(it): return it.lock_on.target), leaders.slice(0, place + 1))
		expect_eq(deeds.filter(func(each): return each).size(), place + 1)
	var fleeing := record(swarm.escape_started)
	SeatHands.tap(devices[-1], &"escape_swarm")
	await seconds(0.3)
	expect_eq(fleeing, [[leaders[-1].fighter]])


func test_two_players_each_control_only_their_own_member():
	await expect_each_controls_only_their_own([1, KEYBOARD])
	expect_eq(party.members.map(func(it): return it.reactions.fallback), [&"", &"", &"best"])


func test_four_players_each_control_only_their_own_member():
	await expect_each_controls_only_their_own([KEYBOARD, 2, 0, 1])
	expect_has(panel_words(3), "P4 Monk")
	expect_has(panel_words(3), "D-up\nRime Thrust")


func test_the_monk_wears_armour_down_and_his_book_leaves_the_save_alone():
	await open_for([0, 1, 2, 3])
	var monk := party.members[3]
	var site := await enter_swarm(1)
	var worn := record(site.swarm.get_enemies()[0].armor_worn)
	monk.lock_on.overdrive = 50.0
	SeatHands.tap(3, &"command")
	SeatHands.tap(3, &"action_one")
	await hurry_until(func(): return not worn.is_empty(), "the frost")
	await destroy(site)
	await settle()
	await open()
	expect_eq(scene.swarms.get_standing().size(), 4)
	expect_eq(scene.purse.get_count(Expedition.COIN), 60)


func test_each_answers_their_own_blows_and_the_clock_never_stops():
	Settings.change(&"stops_clock", true)
	await open_for([0, 1])
	await enter_swarm(1, party.leaders)
	var hunted := func(leader): return not leader.reactions.get_prompts().is_empty()
	await hurry_until(func(): return party.leaders.any(hunted), "a prompt")
	var place := party.leaders.find_custom(hunted)
	var reactions := party.leaders[place].reactions
	var time := arena.get_time()
	SeatHands.tap(1 - place, &"react_one")
	await frames(3)
	expect_gt(arena.get_time(), time)
	expect_eq(reactions.get_prompts()[0].choice, &"")
	SeatHands.tap(place, &"react_one")
	expect_eq(reactions.get_prompts()[0].choice, &"dodge")
	await hurry_until(func(): return hunted.call(party.leaders[1 - place]), "the other's turn")


func test_the_others_have_five_seconds_to_join_and_are_then_shut_out():
	await open_for([0, 1, 2])
	var site := scene.swarms.sites[0]
	var swarm := site.swarm
	var leaders := party.leaders
	leaders[0].place_at(site.global_position)
	await until_words("SEALS IN 5")
	for place in [1, 2]:
		leaders[place].place_at(
			site.global_position + Vector3(place - 1.5, 0, swarm.get_radius() + 1.5)
		)
	arena.advance(3.0)
	await until_words("SEALS IN 2")
	expect_has(panel_words(1), "Get inside: 2 s")
	SeatHands.hold(1, &"move_up")
	await until_words("Open to join · 2 of 3 inside", 1.5)
	SeatHands.hold(1, &"move_up", false)
	await hurry_until(func(): return swarm.get_state() == &"sealed", "the seal")
	SeatHands.hold(2, &"move_up")
	await until_words("The swarm is shut", 1.5)
	await seconds(0.3)
	SeatHands.hold(2, &"move_up", false)
	expect_eq(swarm.get_members(), [leaders[0].fighter, leaders[1].fighter])
	expect_has(panel_words(2), "Shut out")
	scene.get_home_sites()[0].prop.used.emit(leaders[2].fighter)
	expect(not get_tree().paused, "a shrine can't hold up the others' fight")


func test_seats_come_and_go_in_mid_fight_and_only_local_ones_have_orders():
	await open_for([0])
	await enter_swarm(0)
	var remote := Seats.take(BattleInput.DEVICE_ANY, 2)
	expect_eq([remote.fighter.get_input(), party.members[1].reactions.fallback], [null, &""])
	var guests := [Seats.take(1), Seats.take(2)]
	await settle()
	expect_has(panel_words(2), "P4 Monk")
	SeatHands.tap(1, &"command")
	expect_ne(party.members[2].lock_on.target, null)
	for seat in guests + [remote]:
		Seats.leave(seat)
	await settle()
	expect_eq(party.leaders, [party.members[0]])
	expect_eq(party.members[1].reactions.fallback, &"best")
	await until_words("25 overdrive")
