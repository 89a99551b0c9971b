extends FightCase
## BattleEffects.


func test_apply_bleeds_without_the_blow_and_announces_the_end():
	await in_both(
		func():
			var foe := add_dummy(Vector2(5, 0))
			var ticks := timed(effects.effect_ticked)
			var ends := timed(effects.effect_ended)
			effects.apply(&"bleed", null, foe, 100.0)
			expect_eq([lost(foe), effects.get_effects(foe)], [0.0, [&"bleed"]])
			run(1.0)
			expect_eq(effects.get_time_left(&"bleed", foe), 3.0)
			run(4.0)
			expect_eq([ticks.size(), ticks[0], lost(foe)], [8, [0.5, &"bleed", foe, 7.5], 60.0])
			expect_eq(ends, [[4.0, &"bleed", foe]])
	)


func test_ranges_are_in_metres_from_where_the_bodies_are_now():
	await in_both(
		func():
			var player := add_player()
			var foes := [0, 1, 2].map(func(_index): return add_dummy(Vector2(20, 0)))
			foes[1].get_body().position = point(Vector2(20, 3.5))
			foes[2].get_body().position = point(Vector2(20, -3.6))
			var spread := record(effects.effect_spread)
			effects.apply(&"shockwave", player, foes[0], 80.0)
			expect_eq(foes.map(lost), [0.0, 40.0, 0.0])
			expect_eq(spread, [[&"shockwave", foes[0], foes[1]]])
	)


func test_freeing_the_target_ends_its_effects():
	var foe := add_dummy(Vector2.ZERO)
	effects.apply(&"mark", null, foe, 0.0)
	var ends := record(effects.effect_ended)
	foe.get_body().free()
	await frames()
	expect_eq(ends.map(func(heard): return heard[0]), [&"mark"])


func test_a_designers_own_effects_come_from_data_or_from_script():
	var foe := add_dummy(Vector2.ZERO)
	var started := record(effects.effect_started)
	effects.custom_effects = [&"freeze"]
	effects.effects_path = write_file(
		"burn.ron",
		'(effects: [(id: "burn", lasts: 1, parts: [DamageOverTime(share: 2, ticks: 2)])])'
	)
	effects.apply(&"freeze", null, foe, 10.0)
	effects.apply(&"burn", null, foe, 10.0)
	run(1.0)
	expect_eq(started, [[&"freeze", null, foe], [&"burn", null, foe]])
	expect_eq(lost(foe), 20.0)
