extends SwarmCase
## The wraiths' rolls, morale and finishing attacks.

var wraith: Wraith


## The warden alone against the ember swarm's first wraith.
func before_each():
	await super()
	await open()
	var guide := scene.get_node("%Guide")
	for topic in GuideStep.Topic.values():
		if topic not in [GuideStep.Topic.DENY, GuideStep.Topic.SAVE]:
			guide.pass_topic(topic)
	party.led.fighter.immortal = true
	wraith = (await enter_swarm(1, [party.led])).swarm.get_enemies()[0].get_body()


func until_its_prompt() -> Dictionary:
	var find = func():
		return party.led.reactions.get_prompts().filter(
			func(it): return it.attacker == wraith.fighter
		)
	await hurry_until(func(): return not find.call().is_empty(), "its attack")
	return find.call()[0]


func test_harm_earns_a_wraith_its_finishing_attack_which_spends_the_morale():
	var prompt := await until_its_prompt()
	expect_eq([prompt.move, wraith.get_readiness()], [&"ember_seeker", 0.0])
	await hurry_until(func(): return wraith.get_readiness() > 0.0, "its morale")
	await until_words("Deny them morale")
	await hurry_until(func(): return wraith.get_readiness() >= 1.0, "a full bar")
	var morale := wraith.reactions.get_morale()
	await hurry_until(wraith.is_finishing, "the finishing attack")
	expect_eq(wraith.reactions.get_morale(), morale - 20.0)
	expect_eq((await until_its_prompt()).flags[0].name, "Finishing")
	expect_eq(scene.tally.finishers, 1)
	await until_words("Save a reaction")


func test_clean_dodges_deny_it():
	for source in [&"one", &"two"]:
		party.led.fighter.add_modifier(source, &"dodge", 0.0, 100.0)
	party.led.reactions.fallback = &"dodge"
	var rolls := record(party.led.reactions.rolled)
	var its = func(): return rolls.filter(func(it): return it[0].attacker == wraith.fighter)
	await hurry_until(func(): return its.call().size() >= 3, "three blows", 0.25)
	expect_eq(
		its.call().map(func(it): return it[0].move),
		[&"ember_seeker", &"ember_seeker", &"ember_seeker"]
	)
	expect_eq(wraith.reactions.get_morale(), 0.0)


func test_a_wraith_rolls_against_blows_and_the_outcome_is_shown():
	wraith.fighter.immortal = true
	var rolls := record(wraith.reactions.rolled)
	party.led.lock_on.lock(wraith.fighter)
	var saved = func(): return rolls.filter(func(it): return it[0].share < 1.0)
	await hurry_until(func(): return not saved.call().is_empty(), "a roll that saves it", 0.2)
	var shown: Array = scene.get_node("Arena/Show/Numbers").floating.map(func(it): return it.text)
	expect_has(shown, saved.call()[0][0].outcome.to_upper())
