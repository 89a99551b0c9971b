extends RewindCase
## What a rollback library does: go back, and run the same time again.


func test_time_that_is_run_again_in_silence_repeats_no_signal():
	await in_both(
		func():
			set_up()
			for enemy in enemies:
				enemy.get_fighter().max_health = 1e4
			var deaths := enemies.map(func(it): return record(it.get_fighter().died))
			var hits := record(arena.hit_resolved)
			var start := arena.snapshot()
			var kill_and_run := func(victim: int):
				enemies[victim].get_fighter().take_hit(1e6, player)
				fight(200)
			kill_and_run.call(0)
			var shown := [hits.size(), places()]
			expect_gt(shown[0], 2)
			for victim in [0, 0, 1]:
				arena.silent = true
				arena.restore(start)
				kill_and_run.call(victim)
				expect_eq(deaths.map(func(it): return it.size()), [1, 0, 0])
				arena.silent = false
				if victim == 0:
					expect_eq([hits.size(), places()], shown)
			expect_eq(deaths.map(func(it): return it.size()), [1, 1, 0], "a new death is told")
	)


func test_a_script_has_its_say_in_silence():
	set_up()
	arena.hit_pending.connect(func(hit): hit.damage = 7.0)
	arena.silent = true
	enemies[0].get_fighter().take_hit(50.0, player)
	expect_eq(lost(enemies[0].get_fighter()), 7.0)


func test_a_restore_says_which_fighters_it_lacks():
	set_up()
	enemies[1].get_fighter().health = 33.0
	var start := arena.snapshot()
	enemies[1].get_parent().free()
	expect_eq([arena.restore(start), arena.get_missing_fighters()], [OK, [^"archer"]])
	var archer := add_enemy(&"archer", Vector2(9, 9))
	archer.get_parent().name = "archer"
	expect_eq([arena.restore(start), arena.get_missing_fighters()], [OK, []])
	expect_eq(archer.get_fighter().health, 33.0)
