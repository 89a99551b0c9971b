extends WildsCase
## The side quests, the challenge, and falling to the boss.


func arrive(region: String) -> void:
	await open(["Camp", region])
	await talk_to("Wren")
	expect_eq(state_of(&"cold_hearth"), &"done")


func test_the_grey_mother_is_hunted_for_teal():
	await arrive("Fen")
	expect_has(await talk_to("Teal"), "Her den is in Greyfen")
	expect_eq(adventure.get_equipped(&"secondary"), [&"bow"])
	await stand_by("Fen/Encounters/Den", Vector2(4, 0))
	expect_eq(wilds.get_node("%Compass").target, at("Fen/Guide/ToDen"))
	var den: BattleEncounter = at("Fen/Encounters/Den/Encounter")
	var mother := den.get_enemies()[0]
	mother.take_hit(mother.health * 0.6, fighter)
	await until(func(): return den.get_enemies().size() == 3, 10.0, "her call")
	await fell_all(den)
	expect_eq(adventure.get_count(&"wolf_totem"), 0)
	await talk_to("Teal")
	await talk_to("Teal")
	expect_eq([state_of(&"grey_mother"), adventure.get_count(&"wolf_totem")], [&"done", 1])


func test_a_locket_that_was_found_before_pip_asked_still_ends_the_quest():
	await arrive("Delve")
	add_bot()
	adventure.add_item(&"bomb")
	await stand_by("Delve/Cavein/Boulder", Vector2(4, 0))
	expect(not can_walk_to("Delve/Finds/DesertersChest"))
	to.bomb("Delve/Cavein/Boulder", Vector2.RIGHT)
	await run_errands()
	await stand_by("Delve/Encounters/Hideout")
	await fell_all(at("Delve/Encounters/Hideout/Encounter"))
	to.take("Delve/Finds/DesertersChest")
	await run_errands()
	await talk_to("Pip")
	expect_has(await talk_to("Pip"), "what locket")
	expect_eq(state_of(&"pips_locket"), &"done")
	expect_eq([adventure.get_count(&"locket"), adventure.get_count(&"echo_bell")], [0, 1])


func test_the_trial_is_lost_to_the_clock_and_won_at_the_next_try():
	await open(["Moor"])
	var ring: BattleEncounter = at("Moor/Trial/Ring/Encounter")
	fighter.immortal = true
	await stand_by("Moor/Trial/Statue")
	await pad(JOY_BUTTON_A)
	expect_eq(state_of(&"trial_of_stones"), &"active")
	for enemy in ring.get_enemies():
		enemy.get_brain().attacks_by_itself = false
	arena.advance(adventure.get_objective(&"trial_of_stones").seconds)
	await frames(3)
	expect_eq([state_of(&"trial_of_stones"), ring.get_state()], [&"failed", &"waiting"])
	await stand_by("Moor/Trial/Statue")
	await pad(JOY_BUTTON_A)
	await fell_all(ring)
	expect_eq([state_of(&"trial_of_stones"), adventure.get_count(&"storm_bead")], [&"done", 1])


func test_who_falls_to_the_king_wakes_at_the_shrine_with_the_door_open():
	await open(["Keep", "Hall"])
	var throne: BattleEncounter = at("Hall/Encounters/Throne/Encounter")
	await stand_by("Keep/Shrines/Shrine2")
	var shrine := wilds.hero.position
	await stand_by("Hall/Encounters/Throne", Vector2(7, 0))
	expect_has(await hear_out(), "none to spare")
	expect(not at("Hall/Doors/WayIn").on)
	expect_eq(wilds.get_node("%Score").battle, await music())
	fighter.take_hit(100000.0, null)
	await until(fighter.is_alive, 5.0, "waking")
	await frames(2)
	expect_lt(wilds.hero.position.distance_to(shrine), Wilds.TILE)
	expect_eq([fighter.health, throne.get_enemies()], [fighter.max_health, []])
	expect(at("Hall/Doors/WayIn").on)
	expect_eq(at("Keep").music, await music())


func music() -> AudioStream:
	await seconds(1.1)
	return wilds.get_node("%Score").current
