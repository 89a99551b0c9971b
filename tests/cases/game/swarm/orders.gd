extends SwarmCase
## Leading the party, by mouse and by gamepad.


func before_each():
	await super()
	await open()


func test_a_click_walks_round_a_house_and_the_others_follow():
	expect_has(words(), "Lead the party")
	party.led.place_at(Vector3(11, 0, 32))
	await seconds(1.5)
	var goal := Vector3(7, 0, 27.2)
	hands.click(get_viewport().get_camera_3d().unproject_position(goal))
	await until(func(): return party.led.position.distance_to(goal) < 1.0, 6.0)
	arena.advance(0.2)
	await hurry_until(func(): return not party.members.any(_is_walking), "the others")
	for member in party.members:
		expect_lt(member.position.distance_to(goal), 4.5, member.name)
	expect_has(words(), "Into the swarm")


func test_the_lead_passes_by_key_by_card_and_by_figure():
	await key(KEY_TAB)
	expect_has(words(), "Storm Shot")
	await click_on_words("Mystic")
	expect_has(words(), "Fireball")
	expect_eq([party.led.reactions.fallback, party.members[0].reactions.fallback], [&"", &"best"])
	hands.click_at(party.members[0].position + Vector3.UP)
	expect_eq(party.led, party.members[0])


func test_a_refused_action_says_why():
	skip_lessons()
	party.led.lock_on.overdrive = 0.0
	await key(KEY_2)
	expect_has(words(), "Stand Firm needs 20 overdrive")
	party.led.lock_on.overdrive = 100.0
	await key(KEY_1)
	expect_has(words(), "Stonebreaker needs a target")
	await click_on_words("Stand Firm")
	await seconds(1.0)
	await key(KEY_2)
	expect_has(words(), "Stand Firm is ready again in 14 s")
	expect_eq(party.led.lock_on.overdrive, 80.0)


func test_a_gamepad_walks_locks_reacts_acts_and_escapes():
	await tilt(JOY_AXIS_LEFT_Y, -1.0)
	var swarm := scene.swarms.sites[0].swarm
	await hurry_until(func(): return swarm.is_member(party.led.fighter), "the swarm")
	await seconds(0.5)
	await tilt(JOY_AXIS_LEFT_Y, 0.0)
	await until_words("Open to join · 3 of 3 inside")
	await hurry_until(func(): return not swarm.get_enemies().is_empty(), "a wraith")
	await pad(JOY_BUTTON_A)
	expect_eq(party.led.lock_on.target, swarm.get_enemies()[0])
	await until_prompt()
	await pad(JOY_BUTTON_Y)
	expect_eq(party.led.reactions.get_prompts()[0].choice, &"block")
	skip_lessons()
	await pad(JOY_BUTTON_LEFT_SHOULDER)
	party.led.lock_on.overdrive = 50.0
	var started := record(party.led.lock_on.action_started)
	await pad(JOY_BUTTON_DPAD_RIGHT)
	await until(func(): return not started.is_empty(), 3.0, "the action")
	expect_eq(started[0][0], &"keen_eye")
	await flick(JOY_AXIS_TRIGGER_LEFT, 1.0)
	await hurry_until(func(): return swarm.get_state() == &"waiting", "the escape")
	await until_words("Meadow Swarm is whole again")


func _is_walking(member: PartyMember) -> bool:
	return member.lock_on.is_moving()


func test_the_pause_menu_tells_a_gamepad_what_the_leaders_actions_do():
	for member in party.members:
		await pad(JOY_BUTTON_START)
		for action in member.lock_on.get_actions():
			expect_has(words(scene.menus), "%s\n%s Cooldown" % [action.name, action.text])
		expect_eq(words(scene.menus).count("Cooldown"), 4)
		await pad(JOY_BUTTON_START)
		await pad(JOY_BUTTON_LEFT_SHOULDER)
