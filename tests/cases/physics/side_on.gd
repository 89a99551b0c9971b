extends LevelCase
## Levels seen from the side, in 2D and in 2.5D, and a belt-scrolling brawler.

const BOTH := [View.SIDE, View.SOLID]
const DATA := """(format: 2, hazards: [(id: "thorns", timing: Always, damage: 10)],
	enemies: [(id: "bandit", flies: true)])"""


class Jumper:
	extends CharacterBody2D
	var fighter: BattleFighter
	var gravity := 900.0

	func _physics_process(delta):
		velocity.y += gravity * delta
		velocity = fighter.adjust_velocity(velocity)
		move_and_slide()


func start_over():
	super()
	arena.view = BattleArena.VIEW_TOP_DOWN if view == View.TOP else BattleArena.VIEW_SIDE_ON


func test_a_fighter_bounces_off_a_foe_and_off_thorns_unhurt():
	await in_views(BOTH, _bounces.bind(null))


func test_so_does_one_on_its_own_controller():
	await in_views([View.SIDE], _bounces.bind(Jumper))


func test_a_bounce_goes_as_high_whatever_the_controllers_gravity():
	view = View.SIDE
	for gravity in [400.0, 900.0, 2100.0]:
		start_over()
		ground()
		_thorns(Vector3(0, 0.25, 0), Vector2(4, 0.5))
		var hero := walker(Vector3(0, 3, 0), 0, [], Jumper)
		hero.get_parent().fighter = hero
		hero.get_parent().gravity = gravity
		await until(func(): return feet(hero).y < 2.4)
		hero.press_input("down+L")
		await hero.bounced
		var from := feet(hero).y
		await frames(4)
		var before: float = hero.get_parent().velocity.y
		await frames(3)
		expect_near(hero.get_parent().velocity.y - before, gravity / 20.0, 0.1)
		await until(func(): return hero.get_parent().velocity.y >= 0.0)
		expect_near(feet(hero).y - from, 1.8, 0.4, "at %s" % gravity)


func _bounces(script):
	ground()
	var foe := walker(Vector3.ZERO, 1)
	_thorns(Vector3(10, 0.25, 0), Vector2(4, 0.5))
	var hero := walker(Vector3(-5, 0, 0), 0, [], script)
	hero.get_parent().set("fighter", hero)
	var bounces := record(hero.bounced)
	await frames(5)
	for over in [Vector3(0, 1.8, 0), Vector3(10, 0.5, 0)]:
		put(hero, over + Vector3.UP * 3.0)
		hero.get_parent().velocity *= 0.0
		await until(func(): return feet(hero).y < over.y + 1.9)
		expect(hero.press_input("down+L"))
		await until(func(): return not bounces.is_empty(), 0.4)
		await until(func(): return feet(hero).y > over.y + 1.5, 1.0, "it rises again")
		await seconds(0.3)
		bounces.clear()
	expect_eq([lost(foe) > 0.0, lost(hero)], [true, 0.0])
	await seconds(1.5)
	expect_gt(lost(hero), 0.0, "the thorns hurt whoever lands in them")


func test_a_launch_and_a_juggle_go_up_the_screen():
	await in_views(BOTH, _juggles)


func _juggles():
	ground()
	var hero := walker(Vector3.ZERO)
	var foe := walker(Vector3(1, 0, 0), 1)
	await frames(5)
	effects.apply(&"launch", hero, foe, 10.0)
	await until(func(): return feet(foe).y > 1.6, 1.0)
	hero.press_input("up+L")
	await until(func(): return feet(foe).y > 2.1, 1.0, "higher than the launch alone")
	await until(func(): return feet(foe).y < 0.05, 2.0)
	expect_gt(feet(foe).x, 1.0)


func test_an_up_slash_goes_through_a_one_way_tile_and_not_through_a_solid_one():
	view = View.SIDE
	for is_one_way in [true, false]:
		start_over()
		ground()
		_tiles(2.5, is_one_way)
		var hero := walker(Vector3.ZERO)
		var foe := walker(Vector3(0.3, 2.5, 0), 1)
		await frames(10)
		hero.press_input("up+L")
		await seconds(0.6)
		expect_near(feet(foe).y, 2.5, 0.1)
		expect_eq(lost(foe) > 0.0, is_one_way)


func test_walkers_keep_to_their_platform_until_a_link_lets_them_jump():
	for is_plain in [false, true]:
		await in_views(BOTH, _crosses.bind(is_plain))


func _crosses(is_plain: bool):
	ground(-8, 0)
	ground(2.5, 12, 1.5)
	var hero := walker(Vector3(6, 1.5, 0))
	var brain := enemy(&"bandit", Vector3(-4, 0, 0), is_plain)
	brain.target = hero
	await seconds(3.0)
	expect_near(feet(brain), Vector3(-0.3, 0, 0), 0.6, "it waits at the ledge")
	var link = make("NavigationLink")
	link.start_position = point(Vector3(-0.6, 0, 0))
	link.end_position = point(Vector3(3.2, 1.5, 0))
	arena.add_child(link)
	await until(func(): return lost(hero) > 0.0, 12.0, "%s, plain %s" % [view, is_plain])
	expect_near(feet(brain).y, 1.5, 0.1)


func test_solid_walkers_wait_in_line_and_step_up_in_turn():
	await in_views(BOTH, _queues)


func _queues():
	ground()
	var hero := walker(Vector3.ZERO)
	hero.max_poise = 1e6
	var line := [4, 6, 8].map(func(x): return enemy(&"bandit", Vector3(x, 0, 0)))
	var telegraphs := line.map(func(it): return record(it.telegraph_started))
	await seconds(8.0)
	expect_eq(telegraphs.map(func(it): return it.is_empty()), [false, true, true])
	expect(line.all(func(it): return absf(feet(it).z) < 0.01 and absf(feet(it).y) < 0.1))
	line[0].get_parent().free()
	await until(func(): return not telegraphs[1].is_empty())


func test_a_flyer_hangs_where_it_is_put_then_swoops_and_is_struck_from_below():
	await in_views(BOTH, _swoops)


func _swoops():
	ground(-4, 4)
	var brain := EnemyBrain.new()
	brain.bestiary_path = write_file("side.ron", DATA)
	with_brain(brain, &"bandit", Vector3(9, 4, 0))
	await seconds(1.0)
	expect_near(feet(brain), Vector3(9, 4, 0), 0.05)
	var hero := walker(Vector3.ZERO)
	hero.max_poise = 1e6
	await until(func(): return lost(hero) > 0.0, 10.0)
	expect_lt(feet(brain).y, 1.8)
	await until(func(): return feet(brain).y > 2.1)
	put(hero, feet(brain) * Vector3.RIGHT)
	var hits := record(hero.hit_dealt)
	hero.press_input("up+L")
	await until(func(): return not hits.is_empty(), 0.5)


func test_a_flyer_goes_round_a_platform_to_get_down_or_up():
	for heights in [[0.0, 8.0], [6.0, 0.5]]:
		await in_views(BOTH, _goes_round.bindv(heights))


func _goes_round(hero_at: float, flyer_at: float):
	ground()
	ground(-4, 4, 6)
	var hero := walker(Vector3(0, hero_at, 0))
	var brain := EnemyBrain.new()
	brain.bestiary_path = write_file("side.ron", DATA)
	with_brain(brain, &"bandit", Vector3(1, flyer_at, 0))
	brain.target = hero
	await until(func(): return lost(hero) > 0.0, 15.0, "from %s in view %s" % [flyer_at, view])


func test_an_encounter_begins_only_on_its_own_floor_and_walls_it_left_and_right():
	await in_views(BOTH, _seals)


func _seals():
	ground()
	ground(-10, 10, 6)
	var site = make("Node")
	site.position = point(Vector3(0, 8, 0))
	var encounter := BattleEncounter.new()
	encounter.size = Vector2(12, 4)
	encounter.seals = true
	site.add_child(encounter)
	var guard := EnemyBrain.new()
	guard.archetype = &"bandit"
	guard.attacks_by_itself = false
	var body := new_walker(Vector3.ZERO, [guard])
	body.position = point(Vector3(4, -1.1, 0))
	site.add_child(body)
	arena.add_child(site)
	var sealed := record(encounter.sealed)
	var hero := walker(Vector3.ZERO)
	await seconds(1.0)
	expect_eq(sealed, [])
	put(hero, Vector3(0, 6, 0))
	await until(func(): return not sealed.is_empty(), 8.0)
	hero.move_direction = Vector2.LEFT
	await seconds(3.0)
	expect_near(feet(hero), Vector3(-5.6, 6, 0), 0.2)


func test_a_lock_walks_up_to_its_target_and_strikes():
	await in_views(BOTH, _locks)


func _locks():
	ground()
	var lock := BattleLockOn.new()
	var hero := walker(Vector3.ZERO, 0, [lock])
	var foe := walker(Vector3(-6, 0, 0), 1)
	await frames(3)
	lock.lock(foe)
	await until(func(): return lost(foe) > 0.0)
	expect_eq(hero.facing, Vector2.LEFT)


func test_a_brawler_is_won_from_either_side_with_only_two_facings():
	view = View.TOP
	start_over()
	var hero := walker(Vector3.ZERO, 0, [ComboBook.new(), ComboTracker.new()])
	var gang := [Vector3(0, 0, -5), Vector3(-6, 0, 3), Vector3(6, 0, 2)]
	gang = gang.map(func(at): return enemy(&"bandit", at).get_fighter())
	var facings := {}
	for fighter in gang + [hero]:
		fighter.two_way = true
		fighter.move_activated.connect(func(_move): facings[fighter.facing] = true)
	var rows := []
	arena.hit_resolved.connect(
		func(hit): rows.append(absf(feet(hit.attacker).z - feet(hit.target).z))
	)
	await until(func(): return lost(hero) > 0.0, 10.0)
	for step in 600:
		var foe := hero.get_nearest_foe()
		if not foe:
			break
		var way := feet(foe) - feet(hero)
		hero.move_direction = Vector2(way.x, way.z * 3.0).normalized()
		if absf(way.x) < 2.0 and absf(way.z) < 0.8:
			hero.tap(L)
		await frames(6)
	expect(gang.all(func(it): return not it.is_alive()))
	expect_eq(facings, {Vector2.LEFT: true, Vector2.RIGHT: true})
	expect_lt(rows.max(), 1.0)


func _thorns(at: Vector3, size: Vector2):
	var site = make("Node")
	site.position = point(at)
	var hazard := BattleHazard.new()
	hazard.data_path = write_file("side.ron", DATA)
	hazard.hazard = &"thorns"
	hazard.size = size
	site.add_child(hazard)
	arena.add_child(site)


## A row of 16 px tiles whose top is at `level`, with a solid one at its end.
func _tiles(level: float, is_one_way: bool):
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	layer.tile_set.add_source(source, 0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	for kind in 2:
		source.create_tile(Vector2i(kind, 0))
		var tile := source.get_tile_data(Vector2i(kind, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
		tile.set_collision_polygon_one_way(0, 0, kind == 1)
	for x in range(-4, 5):
		layer.set_cell(Vector2i(x, roundi(-level * 2)), 0, Vector2i(int(is_one_way and x < 4), 0))
	arena.add_child(layer)
