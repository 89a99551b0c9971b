extends LevelCase
## Enemies on Godot's navigation meshes.

const BOTH := [View.SOLID, View.TOP]
## A room of 16 px tiles, with a gap that is too narrow and a door.
const TILES := """
############################
#............#.............#
#............#.............#
#..........................#
#............#.............#
#............#.............#
#............#.............#
#............#.............#
#............#.............#
#..........................#
#..........................#
#..........................#
#............#.............#
############################"""


## A region of rectangles, each from one corner to the other. The two may differ in height along X.
func _region(rectangles: Array, layers := 1) -> Node:
	var mesh = NavigationMesh.new() if view == View.SOLID else NavigationPolygon.new()
	var corners := []
	for it in rectangles:
		var own := [
			it[0], Vector3(it[1].x, it[1].y, it[0].z), it[1], Vector3(it[0].x, it[0].y, it[1].z)
		]
		mesh.add_polygon(range(corners.size(), corners.size() + 4))
		corners += own.map(point)
	mesh.vertices = corners
	var region = make("NavigationRegion")
	region.set("navigation_mesh" if view == View.SOLID else "navigation_polygon", mesh)
	region.navigation_layers = layers
	arena.add_child(region)
	return region


func _flat(from_x: float, from_z: float, to_x: float, to_z: float) -> Array:
	return [Vector3(from_x, 0, from_z), Vector3(to_x, 0, to_z)]


## Two rooms, and a passage at +Z round the wall between them.
func _rooms():
	ground()
	block(Vector3(0, 1, -3), Vector3(1, 2, 14))
	_region([_flat(-9, -6, -1, 4.5), _flat(-9, 4.5, 9, 8), _flat(1, -6, 9, 4.5)])
	await synced()


func _hunt(hero: BattleFighter, brain: EnemyBrain, limit: float, watch := Callable()):
	brain.target = hero
	var hits := record(brain.attack_hit)
	await until(
		func():
			if watch:
				watch.call()
			return not hits.is_empty(),
		limit,
		"stuck"
	)


func test_every_kind_of_body_goes_round_a_wall_with_no_set_up():
	await in_views(
		BOTH,
		func():
			await _rooms()
			var hero := walker(Vector3(5, 0, -3))
			for kind in ["plain", "solid", "agent"]:
				var parts := [make("NavigationAgent")] if kind == "agent" else []
				var brain := enemy(&"bandit", Vector3(-5, 0, -3), kind == "plain", parts)
				var is_in_wall := func(): return absf(feet(brain).x) < 0.9 and feet(brain).z < 4.4
				await _hunt(hero, brain, 9.0, func(): expect(not is_in_wall.call(), kind))
				brain.get_parent().free()
	)


func test_a_crowd_gets_through_and_is_restored_and_replayed_exactly():
	await in_views(
		BOTH,
		func():
			await _rooms()
			arena.update_mode = BattleArena.UPDATE_MANUAL
			var hero := walker(Vector3(6, 0, -3))
			hero.max_poise = 1e6
			var brains := []
			for number in 70:
				var at := Vector3(-8.5 + number % 7, 0, -5.5 + floorf(number / 7.0))
				brains.append(enemy(&"bandit", at, true))
				brains[-1].target = hero
			arena.advance(2.0)
			var bytes := arena.snapshot()
			arena.start_recording()
			arena.advance(12.0)
			var replay := arena.stop_recording()
			var places := brains.map(feet)
			expect_gt(places.filter(func(it): return it.x > 0.0).size(), 35)
			expect(places.all(func(it): return absf(it.x) > 0.99 or it.z > 4.49))
			expect(places.all(func(it): return absf(it.x) < 9.01 and absf(it.z - 1.0) < 7.01))
			arena.restore(bytes)
			arena.advance(12.0)
			expect_eq(brains.map(feet), places)
			var endings := record(arena.replay_ended)
			arena.play_replay(replay)
			arena.advance(12.1)
			expect_eq(endings, [[true]])
	)


func test_it_keeps_to_the_mesh_as_it_rests_and_gives_up_what_it_cannot_reach():
	await in_views(
		BOTH,
		func():
			ground()
			_region([_flat(-3, -3, 3, 3), _flat(12, -3, 18, 3)])
			await synced()
			var hero := walker(Vector3(2, 0, 0))
			hero.moves_body = false
			var wolf := enemy(&"direwolf", Vector3(-2, 0, 0), view == View.TOP)
			var heard := names_heard(wolf, [&"gave_up"])
			var reasons := {}
			for frame in 1200:
				reasons[wolf.get_reason()] = true
				if frame == 500:
					expect(not &"unreachable" in reasons)
					expect_gt(lost(hero), 0.0)
					put(hero, Vector3(13, 0, 0))
				await frames()
				if not expect(absf(feet(wolf).x) < 3.05 and absf(feet(wolf).z) < 3.05):
					break
			expect_eq(heard, [&"gave_up"])
			expect_has(reasons, &"unreachable")
	)


func test_a_plain_body_follows_the_meshs_height():
	_region(
		[
			_flat(-9, -2, -4, 2),
			[Vector3(-4, 0, -2), Vector3(2, 4, 2)],
			[Vector3(2, 4, -2), Vector3(9, 4, 2)]
		]
	)
	await synced()
	var brain := enemy(&"bandit", Vector3(-8, 0, 0), true)
	brain.move_to(Vector3(7, 4, 0))
	expect(await brain.move_finished)
	expect_near(feet(brain).y, 4.0)


func test_it_jumps_along_a_link_that_leads_its_way():
	await in_views(
		BOTH,
		func():
			ground(-9, -1)
			ground(2, 9, 1.0)
			var high := 1.0 if view == View.SOLID else 0.0
			_region([_flat(-8.5, -3, -1.5, 3), [Vector3(2.5, high, -3), Vector3(8.5, high, 3)]])
			var link = make("NavigationLink")
			link.start_position = point(Vector3(-1.6, 0, 2))
			link.end_position = point(Vector3(2.8, high, 2))
			link.bidirectional = false
			arena.add_child(link)
			await synced()
			for is_plain in [false, true]:
				var brain := enemy(&"bandit", Vector3(-6, 0, -2), is_plain)
				brain.move_to(point(Vector3(7, high, -2)))
				expect(await brain.move_finished)
				expect_near(feet(brain), Vector3(7, high, -2), 0.45)
				brain.move_to(point(Vector3(-6, 0, -2)))
				expect(not await brain.move_finished)
				expect_near(feet(brain).y, high, 0.02)
				brain.get_parent().queue_free()
	)


func test_an_agents_layers_count_and_a_region_may_open_in_play():
	await in_views(
		BOTH,
		func():
			_region([_flat(-9, -3, -2, 3), _flat(2, -3, 9, 3)])
			var bridge := _region([_flat(-2, -1, 2, 1)], 2)
			await synced()
			var agent = make("NavigationAgent")
			var brain := enemy(&"bandit", Vector3(-5, 0, 2), true, [agent])
			for it in [[1, true, false], [3, false, false], [3, true, true]]:
				agent.navigation_layers = it[0]
				bridge.enabled = it[1]
				await synced()
				brain.move_to(point(Vector3(5, 0, 2)))
				expect_eq(await brain.move_finished, it[2])
	)


func test_an_agent_avoids_an_obstacle():
	await in_views(
		BOTH,
		func():
			_region([_flat(-9, -5, 9, 5)])
			var obstacle = make("NavigationObstacle")
			obstacle.radius = point(Vector3.RIGHT * 1.5).x
			obstacle.avoidance_enabled = true
			arena.add_child(obstacle)
			var agent = make("NavigationAgent")
			agent.avoidance_enabled = true
			await synced()
			var brain := enemy(&"bandit", Vector3(-7, 0, 0.2), true, [agent])
			var finished := record(brain.move_finished)
			var nearest := INF
			brain.move_to(point(Vector3(7, 0, 0)))
			while finished.is_empty():
				await frames()
				nearest = minf(nearest, feet(brain).length())
			expect_eq(finished, [[true]])
			expect_gt(nearest, 1.4)
	)


func test_it_finds_the_door_in_a_map_of_small_tiles():
	view = View.TOP
	start_over()
	var square := PackedVector2Array(
		[Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	tiles.add_physics_layer()
	tiles.add_navigation_layer()
	tiles.add_source(atlas, 0)
	var open := NavigationPolygon.new()
	open.vertices = square
	open.add_polygon([0, 1, 2, 3])
	for column in 2:
		atlas.create_tile(Vector2i(column, 0))
	atlas.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, open)
	atlas.get_tile_data(Vector2i.RIGHT, 0).add_collision_polygon(0)
	atlas.get_tile_data(Vector2i.RIGHT, 0).set_collision_polygon_points(0, 0, square)
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	layer.position = Vector2(5, 3)
	var rows := TILES.strip_edges().split("\n")
	for y in rows.size():
		for x in rows[y].length():
			layer.set_cell(Vector2i(x, y), 0, Vector2i(int(rows[y][x] == "#"), 0))
	arena.add_child(layer)
	await synced()
	var hero := walker(Vector3(11, 0, 1.8))
	for is_plain in [false, true]:
		var brain := enemy(&"bandit", Vector3(3, 0, 1.8), is_plain)
		var farthest := [0.0]
		await _hunt(hero, brain, 7.0, func(): farthest[0] = maxf(farthest[0], feet(brain).z))
		expect_gt(farthest[0], 4.6, "it took the door")
		brain.get_parent().free()


func test_a_boar_on_a_mesh_still_runs_into_a_wall():
	await in_views(
		BOTH,
		func():
			await _rooms()
			walker(Vector3(-2, 0, 0)).get_body().collision_layer = 0
			var boar := enemy(&"wild_boar", Vector3(-8, 0, 0))
			var walls := record(boar.hit_wall)
			await until(func(): return not walls.is_empty())
	)


func test_a_character_body_mounts_the_steps_and_the_lips_that_a_baked_mesh_leads_over():
	var region := NavigationRegion3D.new()
	arena.add_child(region)
	block(Vector3(0, -0.5, 0), Vector3(24, 1, 12), "StaticBody", region)
	# Steps of 0.2 m lead up to a landing from the west, and a ramp does from the east.
	for step in 10:
		var size := Vector3(4 + (9 - step) * 0.4, 0.2, 4)
		block(Vector3(2 - size.x / 2.0, 0.1 + step * 0.2, 0), size, "StaticBody", region)
	var ramp := block(Vector3(3.78, 0.55, 0), Vector3(4.47, 1, 4), "StaticBody", region)
	ramp.rotation.z = -atan(0.5)
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	region.bake_navigation_mesh(false)
	await synced()
	for start in [Vector3(-9, 0, 0), Vector3(-4, 0, 4), Vector3(4, 0, 4)]:
		var brain := enemy(&"bandit", start)
		var endings := record(brain.move_finished)
		await frames()
		brain.move_to(Vector3(0, 2, 0))
		await until(func(): return not endings.is_empty(), 8.0)
		expect_eq(endings, [[true]], "from %s to %s" % [start, feet(brain)])
		expect_near(feet(brain).y, 2.0, 0.05)
		brain.get_parent().free()
