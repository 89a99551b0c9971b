extends "res://harness/adventure_case.gd"


func walk_to(at: Vector2):
	hero.get_parent().position = point(at)
	await frames(2)


func test_a_touch_takes_it_once_even_across_a_save():
	await in_both(
		func():
			var terms := {items = {"gold": 4}, experience = 2, save_id = &"stone"}
			var pickup := add_pickup(Vector2(3, 0), terms)
			add_hero()
			var rewards := record(pickup.taken)
			await walk_to(Vector2(2.1, 0))
			expect(not pickup.is_taken())
			await walk_to(Vector2(2.3, 0))
			expect_eq([rewards.size(), rewards[0][0].experience], [1, 2])
			expect(adventure.is_done(&"tale") and not pickup.get_parent().visible)
			pickup.get_parent().free()
			pickup = add_pickup(Vector2(3, 0), terms)
			expect(pickup.is_taken())
			quit_and_continue()
			await frames(2)
			expect(not pickup.get_parent().visible and not pickup.take())
			expect_eq(adventure.get_count(&"gold"), 4)
			var states := record(pickup.state_changed)
			hero.get_parent().position = point(Vector2.ZERO)
			adventure.start_anew()
			expect_eq([states, pickup.get_parent().visible], [[[false]], true])
	)


func test_a_locked_chest_takes_its_key_or_nothing():
	add_hero()
	var chest := add_pickup(
		Vector2.ZERO, {items = {"gold": 4}, cost = {"seal": 1}, taken_by_touch = false}
	)
	var refusals := record(chest.refused)
	expect(not chest.take())
	adventure.add_item(&"seal", 2)
	await frames(2)
	expect(chest.take() and not chest.take())
	expect_eq(refusals, [[&"materials"], [&"done"]])
	expect_eq([adventure.get_count(&"seal"), adventure.get_count(&"gold")], [1, 4])


func test_one_that_grows_back_waits_for_the_next_visit_and_the_dead_take_nothing():
	add_hero()
	var herb := add_pickup(Vector2.ZERO, {items = {"ore": 1}, once = false})
	await frames(2)
	herb.put_back()
	await walk_to(Vector2(0.1, 0))
	await walk_to(Vector2(5, 0))
	hero.health = 0.0
	await walk_to(Vector2.ZERO)
	expect_eq([adventure.get_count(&"ore"), herb.get_parent().visible], [1, true])
	hero.revive()
	await frames(2)
	expect_eq(adventure.get_count(&"ore"), 2)


func packed(root: Node, path: String) -> PackedScene:
	for child in root.find_children("*", "", true, false):
		if child.owner == null:
			child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, path)
	return load(path)


func test_those_placed_in_a_map_are_remembered_apart_and_spawned_ones_all_give():
	flat = true
	var pickup := BattlePickup.new()
	pickup.items = {"gold": 1}
	pickup.name = "Pickup"
	var coin := packed(new_body(Vector2(9, 9), [pickup]), "user://coin.tscn")
	add_hero()
	for parent in [arena, get_tree().root]:
		var layout := Node2D.new()
		for title in ["A", "B"]:
			layout.add_child(coin.instantiate())
			layout.get_child(-1).name = title
		layout.name = "Map"
		var map := packed(layout, "user://map_under_%s.tscn" % parent.get_class())
		var first = add(map.instantiate(), parent)
		expect(first.get_node("A/Pickup").take())
		first.free()
		quit_and_continue()
		var again = add(map.instantiate(), parent)
		expect(again.get_node("A/Pickup").is_taken() and not again.get_node("B/Pickup").is_taken())
		for spawn in 2:
			var spawned = add(coin.instantiate(), again)
			expect(spawned.get_node("Pickup").take())
			spawned.free()
	expect_eq(adventure.get_count(&"gold"), 6)


func test_each_goes_to_the_nearest_adventure_unless_it_names_one():
	var near := new_adventure()
	var far = add(new_adventure())
	arena.add_child(near)
	add_pickup(Vector2.ZERO, {items = {"gold": 1}}).take()
	add_pickup(Vector2.ZERO, {items = {"gold": 5}, adventure = far}).take()
	expect_eq([near.get_count(&"gold"), far.get_count(&"gold")], [1, 5])
