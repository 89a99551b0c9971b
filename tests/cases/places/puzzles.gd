extends PlaceCase
## Hazards, props and interaction.


func test_a_hazard_warns_then_harms_both_sides():
	await in_both(
		func():
			var player := add_player()
			var dummy := add_dummy(Vector2(0.5, 1.8))
			var beside := add_dummy(Vector2(2, 0))
			var hazard := add_place("BattleHazard", Vector2(0.2, 0), {"size": Vector2(4, 1)})
			hazard.get_parent().set("rotation", PI / 2.0 if flat else Vector3(0, PI / 2.0, 0))
			var heard := story(hazard)
			var hits := record(player.hit_taken)
			run(2.0)
			await frames(2)
			expect_eq([hazard.get_state(), hazard.get_child_count(true)], [&"warning", 1])
			expect_near(hazard.get_time_left(), 0.3, 0.001)
			run(1.2)
			await frames(3)
			expect_eq(heard, ["warned", "activated", "struck", "struck", "deactivated"])
			expect_eq([lost(player), lost(dummy), lost(beside)], [30.0, 30.0, 0.0])
			expect_eq([hits[0][0].kind, hazard.get_child_count(true)], [&"hazard", 0])
	)


func test_a_lured_boar_breaks_a_wall_that_a_sword_cannot():
	await in_both(
		func():
			var player := add_player(Vector2(3.5, 0), true)
			await add_wall(Vector2(5, 0), Vector2(1, 4))
			var wall := arena.get_child(-1)
			var crack := make("BattleProp", {"size": Vector2(1, 4), "frees_site": true})
			crack.blows = BattleProp.BLOW_RUSH
			wall.add_child(crack)
			var blows := record(crack.struck)
			player.tap(L)
			run(1.0)
			var boar := add_enemy(&"wild_boar", Vector2(-3, 0), [], true)
			await frames(2)
			run_until(func(): return boar.get_state() == &"attack")
			put(player, Vector2(0, 8))
			await frames(2)
			run(1.5)
			expect_eq(blows, [[player, false], [boar.get_fighter(), true]])
			expect(wall.is_queued_for_deletion())
	)


func test_a_shot_at_a_solid_switch_drops_a_rock():
	await in_both(
		func():
			var player := add_player()
			var victim := add_dummy(Vector2(-9, 0))
			await add_wall(Vector2(7, 0), Vector2(0.6, 0.6))
			var switch := make("BattleProp", {"radius": 0.3, "blows": BattleProp.BLOW_SHOT})
			arena.get_child(-1).add_child(switch)
			var properties := {"hazard": &"falling_rock", "tripped_by_touch": false}
			switch.activated.connect(add_place("BattleHazard", Vector2(-9, 0), properties).trigger)
			player.use_move(&"bow_shot")
			run(3.0)
			expect_eq([switch.get_last_fighter(), lost(victim)], [player, 70.0])
	)


func test_the_shipped_bomb_is_a_blast_and_smoke_is_not():
	for throw in [[&"smoke_throw", false], [&"bomb_throw", true]]:
		var player := add_player()
		var zones := record(arena.projectile_launched)
		player.use_move(throw[0])
		run_until(func(): return not zones.is_empty())
		var at := Vector2(zones[0][0].position.x, zones[0][0].position.z)
		var switch := add_place("BattleProp", at, {"blows": BattleProp.BLOW_BLAST})
		run(5.0)
		expect_eq(switch.is_on(), throw[1])


func test_a_plate_for_foes_goes_up_when_its_foe_is_freed():
	await in_both(
		func():
			add_player()
			var properties := {"mode": BattleProp.MODE_PRESSED, "latches": false}
			var plate := add_place("BattleProp", Vector2.ZERO, properties)
			plate.worked_by = BattleProp.BY_OTHERS
			var heard := story(plate)
			run(0.1)
			expect_eq(heard, [])
			plate.activated.connect(func(): plate.get_last_fighter().get_parent().free())
			add_dummy(Vector2.ZERO)
			run(0.1)
			expect_eq(heard, ["activated", "deactivated"])
	)


func test_the_nearest_thing_is_prompted_and_used():
	await in_both(
		func():
			var player := add_player()
			var chest := add_place("BattleProp", Vector2(3, 0), {"mode": BattleProp.MODE_USED})
			var post := add_place("BattleProp", Vector2(3, 1), {"mode": BattleProp.MODE_USED})
			var heard := story(chest)
			expect(player.get_interactable() == null and not player.interact())
			put(player, Vector2(2, 0))
			expect_eq(player.get_interactable(), chest)
			chest.used.connect(func(by): by.interact())
			expect(player.interact())
			run(STEP)
			expect_eq(heard, ["focus_changed", "used", "activated", "focus_changed"])
			expect(post.is_on(), "the handler's own call reached the next thing")
	)


func test_a_broken_wall_is_gone_after_a_load():
	var book := add_player().tracker.book
	var properties := {"save_id": &"wall", "frees_site": true}
	add_place("BattleProp", Vector2.ZERO, properties).set_on(true)
	await frames(2)
	var saved := book.get_save_text()
	arena.free()
	_new_arena()
	var wall := add_place("BattleProp", Vector2.ZERO, properties)
	var heard := story(wall)
	run(0.1)
	add_player().tracker.book.load_save_text(saved)
	run(0.1)
	await frames()
	expect(heard == ["restored"] and not is_instance_valid(wall))


func test_an_empty_row_of_only_is_passed_over():
	add_player()
	var terms := {"mode": BattleProp.MODE_PRESSED, "only": PackedStringArray([""])}
	var plate := add_place("BattleProp", Vector2.ZERO, terms)
	run(0.1)
	expect(plate.is_on())
