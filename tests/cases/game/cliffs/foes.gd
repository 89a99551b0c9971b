extends CliffsCase
## How the cliffs' foes get about.


func test_the_archer_keeps_to_its_planks_and_shoots():
	await open(Vector2(49, 8), ["Archer"])
	fighter.immortal = true
	var shots := record(arena.projectile_launched)
	await seconds(10.0)
	expect_near(tile_of(at("Foes/Archer")).y, 11.0, 0.05)
	expect_gt(shots.size(), 0)


func test_the_wolf_follows_over_the_gap_only_by_its_link():
	for is_linked in [true, false]:
		await open(Vector2(65, 14), ["Direwolf"])
		at("Pieces/WolfLeap").enabled = is_linked
		await seconds(5.0)
		expect_eq(tile_of(at("Foes/Direwolf")).x < 70.0, is_linked)
		expect_gt(tile_of(at("Foes/Direwolf")).y, 13.9)


func test_a_gull_swoops_and_an_upward_slash_reaches_it():
	await open(Vector2(94, 15), ["Gull"])
	var gull: Node2D = at("Foes/Gull")
	await until(func(): return fighter.health < fighter.max_health, 8.0, "its swoop")
	await until(func(): return tile_of(gull).y > 16.8, 4.0, "its climb")
	await put(Vector2(tile_of(gull).x, 15))
	var hits := record(fighter.hit_dealt)
	gamepad.tilt(Vector2.UP)
	gamepad.tap(&"attack_light")
	await seconds(0.4)
	expect_eq(hits.map(func(hit): return hit[0].move), [&"up_slash"])


func test_a_drifter_stings_and_stays_where_it_was_put():
	await open(Vector2(151, 15), ["Drifter"])
	var home := tile_of(at("Foes/Drifter"))
	await seconds(4.0)
	await put(home + Vector2(0, 2))
	await until(func(): return fighter.health == fighter.max_health - 15.0, 0.6, "its sting")
	await seconds(3.0)
	expect_near(tile_of(at("Foes/Drifter")), home, 0.2)


func test_the_wrecker_lobs_a_keg_onto_a_hero_who_stands_off():
	await open(Vector2(215, 24))
	await until(func(): return cliffs.summit.get_enemies_left() == 1)
	var brain := cliffs.summit.get_enemies()[0].get_brain()
	brain.attacks_by_itself = false
	var hits := record(fighter.hit_taken)
	expect(brain.order_attack(&"kegs"))
	await until(func(): return hits.size() > 0)
	expect_eq(hits[0][0].move, &"wrecker_keg")
