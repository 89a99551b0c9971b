extends PlaceCase
## Leaving is not dying: what is disabled, paused or out of the tree is frozen, and goes on later.

var hero: BattleFighter
var bag: BattleAdventure
var level: Node
var room: Node
var encounter: BattleEncounter


## The player stands in a sealed room, whose bandit is in the middle of a telegraph.
func _set_up(start := true):
	bag = BattleAdventure.new()
	hero = BattleFighter.new()
	hero.immortal = true
	encounter = make("BattleEncounter", {"seals": true, "save_id": &"room"})
	encounter.reward_items = {"coin": 100}
	room = new_site(Vector2.ZERO, [encounter, new_body(Vector2(2, 0), [EnemyBrain.new()])])
	level = new_site(Vector2.ZERO, [new_body(Vector2.ZERO, [hero, ComboBook.new(), bag]), room])
	if start:
		arena.add_child(level)
		run_until(func(): return _boss() and _boss().get_brain().get_state() == &"telegraph")
		run(0.1)


func _boss() -> BattleFighter:
	return encounter.get_enemies().front() if encounter.get_enemies() else null


## Each is a way to take a node away, and a way to bring it back.
func _ways(node: Node) -> Dictionary:
	var parent := node.get_parent()
	var pen := new_site(Vector2.ZERO, [])
	arena.add_child(pen)
	var pause := func(paused: bool):
		process_mode = PROCESS_MODE_ALWAYS
		node.process_mode = PROCESS_MODE_PAUSABLE
		get_tree().paused = paused
	return {
		"disabled":
		[
			node.set_process_mode.bind(PROCESS_MODE_DISABLED),
			node.set_process_mode.bind(PROCESS_MODE_INHERIT)
		],
		"paused": [pause.bind(true), pause.bind(false)],
		"removed": [parent.remove_child.bind(node), parent.add_child.bind(node)],
		"moved": [parent.remove_child.bind(node), pen.add_child.bind(node)],
	}


func test_a_boss_a_room_or_a_level_that_leaves_is_not_beaten_and_goes_on_in_mid_attack():
	await in_both(
		func():
			for part in 3:
				for way in ["disabled", "paused", "removed", "moved"]:
					_set_up()
					var boss := _boss()
					var what := "%s %s" % [["boss", "room", "level"][part], way]
					var steps: Array = _ways([boss.get_body(), room, level][part])[way]
					var before := boss.get_timeline()
					steps[0].call()
					run(10.0)
					expect_eq([lost(hero), bag.get_count(&"coin")], [0.0, 0], what)
					steps[1].call()
					expect_eq([boss.get_timeline(), _boss()], [before, boss], what)
					run(1.0)
					expect_gt(lost(hero), 0.0, what)
					expect_eq([encounter.get_state(), encounter.is_member(hero)], [&"sealed", true])
					win(encounter)
					expect_eq(bag.get_count(&"coin"), 100, what)
					level.free()
					for other in arena.get_children().slice(1):
						other.free()
	)


func test_reparenting_the_player_leaves_a_sealed_fight_as_it_is():
	_set_up()
	var heard := story(encounter)
	var boss := _boss()
	boss.health = 50.0
	hero.get_body().reparent(room)
	run(1.0)
	expect_eq([heard, encounter.is_member(hero), _boss().health], [[], true, 50.0])


func test_a_room_that_starts_disabled_wakes_and_can_be_won():
	_set_up(false)
	room.process_mode = PROCESS_MODE_DISABLED
	room.add_child(new_site(Vector2.ZERO, [make("BattleHazard", {"hazard": &"fire"})]))
	arena.add_child(level)
	run(3.0)
	expect_eq([encounter.get_state(), lost(hero)], [&"waiting", 0.0])
	room.process_mode = PROCESS_MODE_INHERIT
	run(0.5)
	expect_gt(lost(hero), 0.0, "the fire burns")
	win(encounter)
	expect_eq(bag.get_count(&"coin"), 100)


func test_an_enemy_that_is_placed_asleep_must_still_be_beaten():
	_set_up(false)
	room.get_child(1).process_mode = PROCESS_MODE_DISABLED
	arena.add_child(level)
	run(3.0)
	expect_eq([encounter.get_state(), encounter.get_enemies_left()], [&"sealed", 1])
	_boss().get_body().process_mode = PROCESS_MODE_INHERIT
	win(encounter)
	expect_eq(bag.get_count(&"coin"), 100)


func test_an_enemy_that_goes_with_its_chunk_comes_anew_and_one_freed_alone_is_beaten():
	_set_up()
	var chunk := new_site(Vector2.ZERO, [])
	level.add_child(chunk)
	_boss().get_body().reparent(chunk)
	chunk.free()
	run(0.5)
	expect_eq([encounter.get_enemies().size(), bag.get_count(&"coin")], [1, 0])
	_boss().get_body().free()
	run(0.1)
	expect_eq(bag.get_count(&"coin"), 100)


func test_a_room_that_was_won_stays_won_in_another_arena():
	_set_up()
	encounter.save_id = &""
	win(encounter)
	var other := BattleArena.new()
	other.update_mode = BattleArena.UPDATE_MANUAL
	add(other)
	level.reparent(other)
	other.advance(1.0)
	expect_eq([encounter.get_state(), bag.get_count(&"coin")], [&"cleared", 100])


func test_a_level_that_is_packed_or_duplicated_in_mid_fight_has_its_enemies_once():
	_set_up()
	_boss().health = 1.0
	encounter.owner = room
	var packed := PackedScene.new()
	packed.pack(room)
	var copies := [packed.instantiate(), room.duplicate()]
	room.free()
	for copy in copies:
		level.add_child(copy)
		encounter = copy.get_child(0)
		encounter.save_id = &""
		run(0.2)
		expect_eq([encounter.get_enemy_total(), arena.get_fighters().size()], [1, 2])
		expect_eq([lost(_boss()), bag.get_count(&"coin")], [0.0, 0])
		copy.free()


func test_a_disabled_brain_stops_deciding_and_its_fighter_can_be_hit():
	await in_both(
		func():
			for has_fighter in [true, false]:
				var player := add_player()
				var brain := EnemyBrain.new()
				var parts := [brain, BattleFighter.new()] if has_fighter else [brain]
				arena.add_child(new_body(Vector2(1.5, 0), parts))
				brain.process_mode = PROCESS_MODE_DISABLED
				run(4.0)
				player.tap(L)
				run(1.0)
				expect_eq([lost(player), brain.get_state()], [0.0, &"idle"])
				expect_gt(lost(brain.get_fighter()), 0.0)
				brain.get_parent().process_mode = PROCESS_MODE_DISABLED
				run(STEP)
				expect_eq(arena.get_fighters(), [player])
				brain.get_parent().process_mode = PROCESS_MODE_INHERIT
				brain.process_mode = PROCESS_MODE_INHERIT
				run(4.0)
				expect_gt(lost(player), 0.0)
				[player, brain].map(func(it): it.get_parent().free())
	)


func test_a_disabled_lock_tracker_shape_or_pickup_rests_alone():
	var lock := BattleLockOn.new()
	var player := add_fighter(Vector2.ZERO, 0, [ComboBook.new(), lock, BattleAdventure.new()])
	var foe := add_dummy(Vector2(1.5, 0))
	lock.target = foe
	lock.process_mode = PROCESS_MODE_DISABLED
	var tracker := ComboTracker.new()
	arena.add_child(new_site(Vector2.ZERO, [ComboBook.new(), tracker]))
	tracker.press(L)
	tracker.process_mode = PROCESS_MODE_DISABLED
	var pickup := add_place("BattlePickup", Vector2.ZERO, {"process_mode": PROCESS_MODE_DISABLED})
	var shape := make("BattleShape3D", {"role": BattleShape3D.ROLE_HURT})
	shape.add_child(box(Vector2.ONE))
	shape.process_mode = PROCESS_MODE_DISABLED
	run(3.0)
	await frames(2)
	expect_eq([lost(foe), tracker.get_keys(), pickup.is_taken()], [0.0, "L", false])
	foe.get_body().add_child(shape)
	player.tap(L)
	run(1.0)
	expect_eq(lost(foe), 0.0)
	for node in [lock, tracker, pickup, shape]:
		node.process_mode = PROCESS_MODE_INHERIT
	run(STEP)
	lock.target = foe
	run(3.0)
	await frames(2)
	expect_eq([lost(foe) > 0.0, tracker.get_keys(), pickup.is_taken()], [true, "", true])


func test_the_default_arena_steps_in_a_pause_only_for_what_goes_on():
	var pausable := new_site(Vector2.ZERO, [new_body(Vector2.ZERO, [BattleFighter.new()])])
	pausable.process_mode = PROCESS_MODE_PAUSABLE
	add(pausable)
	await frames(2)
	get_tree().paused = true
	var before := BattleArena.get_default().get_time()
	await frames(5)
	expect_eq(BattleArena.get_default().get_time(), before)
	var victim := BattleFighter.new()
	var menu := new_site(
		Vector2.ZERO,
		[new_body(Vector2(3, 0), [victim]), new_body(Vector2(1, 0), [EnemyBrain.new()])]
	)
	menu.process_mode = PROCESS_MODE_WHEN_PAUSED
	add(menu)
	await until(func(): return lost(victim) > 0.0)
	expect_eq(lost(pausable.get_child(0).get_child(0)), 0.0)
