extends LevelCase
## A foe on another level is either got to or given up, with a baked mesh or with none.


## A floor, and whatever `build` adds to the region.
func _level(is_baked: bool, build: Callable):
	start_over()
	var region := NavigationRegion3D.new()
	arena.add_child(region)
	block(Vector3(0, -0.5, 0), Vector3(40, 1, 40), "StaticBody", region)
	build.call(region)
	if is_baked:
		var mesh := NavigationMesh.new()
		mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
		region.navigation_mesh = mesh
		region.bake_navigation_mesh(false)
	await synced()


## Its rim is at X = 0. One of 2 m is too low to walk under, though a mesh is baked there.
func _balcony(region: Node, height: float, has_ramp := false):
	block(Vector3(-4, height - 0.1, 0), Vector3(8, 0.2, 8), "StaticBody", region)
	if has_ramp:
		var size := Vector3(3, 0.2, height * sqrt(5.0))
		var ramp := block(Vector3(-4, height / 2 - 0.1, -4 - height), size, "StaticBody", region)
		ramp.rotation.x = -atan(0.5)


func _plinth(region: Node, height: float):
	block(Vector3(-4, height / 2, 0), Vector3(8, height, 8), "StaticBody", region)


func _still_hero(at: Vector3) -> BattleFighter:
	var hero := walker(at)
	hero.moves_body = false
	return hero


## It must give up, unless it has struck lately.
func _expect_no_stalemate(brain: EnemyBrain, hero: BattleFighter, what: String):
	brain.target = hero
	var heard := names_heard(brain, [&"gave_up"])
	await seconds(12.0)
	var before := lost(hero)
	await until(func(): return not heard.is_empty() or lost(hero) > before, 8.0, what)


func test_it_takes_the_ramp_to_a_foe_at_the_rim_of_a_low_balcony():
	await _level(true, _balcony.bind(2.0, true))
	var brain := enemy(&"bandit", Vector3(-12, 0, -6), true)
	brain.target = _still_hero(Vector3(-0.3, 2, 0))
	await until(func(): return feet(brain).y > 1.5, 12.0)


func test_it_does_not_stand_for_ever_under_a_low_balcony():
	for is_baked in [true, false]:
		for height in [2.0, 2.15]:
			await _level(is_baked, _balcony.bind(height))
			var hero := _still_hero(Vector3(-2.5, height, 0))
			var what := "%s m, baked: %s" % [height, is_baked]
			await _expect_no_stalemate(enemy(&"bandit", Vector3(-12, 0, 0)), hero, what)


func test_it_does_not_lunge_for_ever_across_a_ledge():
	for is_baked in [true, false]:
		for height in [1.0, 1.5, 2.0]:
			for archetype in [&"bandit", &"direwolf", &"wild_boar"]:
				var what := "%s, %s m, baked: %s" % [archetype, height, is_baked]
				await _level(is_baked, _plinth.bind(height))
				var above := enemy(archetype, Vector3(-2, height, 0))
				await _expect_no_stalemate(above, _still_hero(Vector3(3.4, 0, 0)), "down: " + what)
				if archetype != &"wild_boar":
					await _level(is_baked, _plinth.bind(height))
					var below := enemy(archetype, Vector3(6, 0, 0))
					var hero := _still_hero(Vector3(-2.6, height, 0))
					await _expect_no_stalemate(below, hero, "up: " + what)


func test_a_flyer_goes_round_a_platform_from_below_and_from_above():
	for is_baked in [true, false]:
		for ends in [[3, 0, 6], [-3, 0, 6], [-3, 6, 0]]:
			await _level(is_baked, _balcony.bind(6.0))
			var hero := _still_hero(Vector3(-4, ends[2], 0))
			var bat := own_enemy(&"bat", Vector3(ends[0], ends[1], 0))
			bat.target = hero
			await until(func(): return lost(hero) > 0.0, 12.0, "%s, baked: %s" % [ends, is_baked])
