extends SwarmCase
## The cards that teach the swarm.


func test_the_player_is_told_as_soon_as_the_clock_stops_waiting():
	await open()
	var guide: Guide = scene.get_node("%Guide")
	for topic in [GuideStep.Topic.WALK, GuideStep.Topic.JOIN, GuideStep.Topic.REACT]:
		guide.pass_topic(topic)
	await enter_swarm(0)
	party.led.lock_on.overdrive = 50.0
	await until_prompt()
	await until_words("Keep them guessing")
	var stopped_at := arena.get_time()
	await seconds(0.5)
	expect_eq(arena.get_time(), stopped_at)
	# An attack that the party cuts short is never rolled, so the next is answered too.
	var has_rolled := guide.is_passed.bind(GuideStep.Topic.VARY)
	for attack in 3:
		if not has_rolled.call():
			await key(KEY_Q)
			await until(func(): return has_rolled.call() or party.led.reactions.is_waiting())
	expect(has_rolled.call(), "the roll")
	await until_words("The clock runs on", 0.5)
	expect(not party.led.reactions.stops_clock)
