extends SwarmCase
## What the screen shows of a fight in a swarm.


func before_each():
	await super()
	await open()
	skip_lessons()


func test_the_prompt_shows_flags_odds_and_the_penalty_and_can_stop_the_clock():
	await key(KEY_T)
	await enter_swarm(1)
	var prompt := await until_prompt()
	expect_eq(prompt.move, &"ember_seeker")
	expect_has(words(), "HOMING · Much harder to dodge.")
	for odds in party.led.reactions.get_odds(prompt.id):
		expect_has(words(), "None %d%%\nAll %d%%" % [round(odds.none * 100), round(odds.all * 100)])
	var stopped_at := arena.get_time()
	await seconds(0.5)
	expect_eq(arena.get_time(), stopped_at)
	expect("Predictable" not in words())
	var rolled := record(party.led.reactions.rolled)
	while rolled.is_empty():
		await click_on_words("Block")
	await settle()
	expect_eq(rolled[0][0].defence, &"block")
	expect_has(words(), "Predictable: −")


func test_a_click_locks_and_the_plates_go_with_the_armour():
	party.lead(party.members[1])
	var wraith: Wraith = (await enter_swarm(1)).swarm.get_enemies()[0].get_body()
	await seconds(1.0)
	hands.click(get_viewport().get_camera_3d().unproject_position(wraith.position + Vector3.UP))
	expect_eq(party.led.lock_on.target, wraith.fighter)
	var plates = func():
		return wraith.get_node("Plates").get_children().filter(func(it): return it.visible)
	expect_eq(plates.call().size(), 6)
	party.led.lock_on.overdrive = 50.0
	await key(KEY_1)
	await until(func(): return plates.call().size() < 6, 4.0, "a plate to go")
	var armor := wraith.fighter.get_elemental_armor()
	expect_eq(plates.call().size(), ceili(armor.amount / armor.most * 6))


func test_whoever_falls_returns_to_the_shrine_and_waits_outside():
	var site := await enter_swarm(0)
	arena.advance(1.5)
	await until_words("Sealed · 4 of 4 wraiths left")
	var warden := party.led
	warden.fighter.take_hit(100000.0, null)
	await until_words("RETURNING")
	await seconds(1.0)
	arena.advance(2.0)
	await until_words("OUTSIDE")
	expect_eq(party.led, party.members[1])
	arena.advance(1.0)
	expect_lt(warden.position.distance_to(scene.get_home_sites()[0].position), 3.0)
	await destroy(site)
	await until_words("+30 coins")
	await hurry_until(func(): return warden.position.distance_to(party.led.position) < 4.0, "him")
