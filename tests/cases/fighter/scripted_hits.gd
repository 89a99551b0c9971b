extends OwnRulesCase
## Scripts that change a hit before it lands, and that are an effect's parts and conditions.


func test_handlers_take_turns_and_the_breakdown_names_their_factor():
	await in_both(
		func():
			var player := add_player()
			var ghoul := add_ghoul()
			var seen := []
			var adding := func(hit: BattleHit, who: String):
				seen.append([who, hit.damage, hit.target.health])
				hit.damage += 4.0
			ghoul.hit_incoming.connect(adding.bind("target"))
			arena.hit_pending.connect(adding.bind("arena"))
			player.hit_outgoing.connect(adding.bind("attacker"))
			var landed := record(ghoul.hit_taken)
			swing(player)
			expect_eq(seen, [["attacker", 12, 500], ["arena", 16, 500], ["target", 20, 500]])
			expect_eq([lost(ghoul), landed[0][0].breakdown.script], [24, 2])
	)


func test_a_killing_blow_is_cancelled_however_it_comes():
	await in_both(
		func():
			var player := add_player()
			var ghoul := add_ghoul()
			ghoul.health = 1.0
			ghoul.hit_incoming.connect(
				func(hit: BattleHit):
					if hit.killed:
						hit.cancel()
			)
			var landed := record(ghoul.hit_taken)
			swing(player)
			ghoul.take_hit(50.0, null)
			ghoul.take_move(&"strike", player)
			expect_eq(
				landed.map(func(it): return it[0].answer),
				[&"cancelled", &"cancelled", &"cancelled"]
			)
			expect_eq(ghoul.health, 1)
	)


func test_poise_knockback_and_shares_follow_the_change():
	await in_both(
		func():
			var player := add_player()
			var ghoul := add_ghoul()
			player.health = 10.0
			player.hit_outgoing.connect(
				func(hit: BattleHit):
					hit.damage = 40.0
					hit.poise = 1000.0
					hit.knockback = 5.0
			)
			player.use_move(&"bite")
			run(1.5)
			expect_eq(player.health, 30)
			expect_gt(spot(ghoul).x, 3.0)
	)


func test_a_hit_that_has_landed_or_a_bad_number_is_refused():
	var player := add_player()
	var ghoul := add_ghoul()
	expect_error("BattleHit.damage: the hit has landed")
	expect_error("NaN")
	ghoul.hit_incoming.connect(func(hit): hit.damage = NAN)
	ghoul.hit_taken.connect(func(hit): hit.damage = 99.0)
	swing(player)
	expect_eq(lost(ghoul), 12)


func test_an_untyped_handler_reads_it_as_it_did_the_dictionary():
	var ghoul := add_ghoul()
	var landed := record(ghoul.hit_taken)
	ghoul.take_hit(13.0, null)
	var hit = landed[0][0]
	expect_eq(
		[hit["damage"], hit.get("kind"), "move" in hit, hit.attacker], [10, &"direct", true, null]
	)


func test_a_handler_may_free_either_side_or_the_arena():
	for victim in 3:
		_new_arena()
		var player := add_player()
		var ghoul := add_ghoul()
		var doomed: Node = [player.get_parent(), ghoul.get_parent(), arena][victim]
		arena.hit_pending.connect(func(_hit): doomed.queue_free())
		swing(player)
		await frames(2)
		expect(not is_instance_valid(doomed))


func test_a_handler_may_strike_back_but_not_for_ever():
	var player := add_player()
	var ghoul := add_ghoul()
	ghoul.hit_incoming.connect(func(hit): hit.attacker.take_hit(2.0, ghoul))
	swing(player)
	expect_eq([lost(player), lost(ghoul)], [2, 12])
	expect_error("do two fighters strike back at every hit?")
	player.immortal = true
	player.hit_incoming.connect(func(hit): hit.attacker.take_hit(0.0, player))
	swing(player)


func test_a_part_and_a_condition_are_functions_of_the_effects_node():
	await in_both(
		func():
			var rules: Rules = add(Rules.new(), arena)
			var player := add_player()
			var ghoul := add_ghoul()
			player.passives = [&"bane", &"tailwind"]
			player.set_stat(&"rage", 100.0)
			swing(player, H)
			expect_eq([rules.tithes, player.get_stat(&"strength")], [[[player, ghoul, 37]], 11])
			ghoul.get_parent().add_to_group(&"cursed")
			rules.windy = true
			swing(player)
			expect_eq([lost(ghoul), player.get_stat(&"speed")], [37 + 16 * 3 - 3, 2])
	)


func test_a_missing_function_is_named_once():
	expect_error('Script("tithe"), but no BattleEffects')
	var ghoul := add_ghoul()
	ghoul.take_move(&"smite", null)
	expect_eq(lost(ghoul), 37)


func test_a_replay_holds_what_scripts_said_and_runs_none():
	await in_both(
		func():
			var rules: Rules = add(Rules.new(), arena)
			var player := add_player()
			var ghoul := add_ghoul()
			player.passives = [&"bane"]
			ghoul.get_parent().add_to_group(&"cursed")
			var asked := record(player.hit_outgoing)
			player.hit_outgoing.connect(func(hit): hit.damage += randf())
			var heard := []
			arena.hit_resolved.connect(func(hit): heard.append(hit.damage))
			arena.start_recording()
			for key in [L, H, L]:
				swing(player, key)
			var file := arena.stop_recording()
			var fought := heard.duplicate()
			heard.clear()
			ghoul.get_parent().remove_from_group(&"cursed")
			var ended := record(arena.replay_ended)
			arena.play_replay(file)
			run_until(func(): return not arena.is_replaying())
			expect_eq([heard, ended, asked.size(), rules.tithes.size()], [fought, [[true]], 3, 1])
	)
