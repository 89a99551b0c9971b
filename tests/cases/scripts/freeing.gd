extends Case
## `free()` from any signal, or after an `await` on one, never ends the process.

const BusyLevel := preload("res://harness/busy_level.gd")


func _init():
	timeout_seconds = 240.0


## Plays the level until `is_over` says so.
func _play(busy: BusyLevel, is_over: Callable):
	add(busy.level)
	for deed in busy.deeds():
		await frames(2)
		if is_over.call():
			break
		deed.call()
	await frames(2)


## Each signal that the level emits, as a node's place in the list and a name.
func _signals_heard() -> Array:
	var busy := BusyLevel.new()
	var heard := {}
	var nodes := busy.nodes()
	for index in nodes.size():
		for source in ClassDB.class_get_signal_list(nodes[index].get_class(), true):
			nodes[index].connect(source.name, func(..._all): heard[[index, source.name]] = true)
	await _play(busy, func(): return false)
	busy.level.free()
	return heard.keys()


func _free_from_each_signal(doomed: Callable):
	var sources := await _signals_heard()
	expect_gt(sources.size(), 35)
	for source in sources:
		var busy := BusyLevel.new()
		var node: Node = busy.nodes()[source[0]]
		var freed := []
		var await_and_free := func():
			await Signal(node, source[1])
			# Godot itself refuses to free the object whose method a script is calling.
			var victim = doomed.call(busy, node)
			if victim != null and victim != node:
				freed.append(weakref(victim))
				victim.free()
		await_and_free.call()
		await _play(busy, func(): return not freed.is_empty())
		expect_eq(freed.filter(func(it): return it.get_ref() != null), [], source[1])
		if is_instance_valid(busy.level):
			busy.level.free()


func test_the_level_can_be_freed():
	await _free_from_each_signal(func(busy, _node): return busy.level)


func test_the_emitters_parent_can_be_freed():
	await _free_from_each_signal(
		func(busy, node): return null if node.get_parent() == busy.arena else node.get_parent()
	)


func test_the_players_body_can_be_freed():
	await _free_from_each_signal(
		func(busy, _node): return busy.hero.get_body() if is_instance_valid(busy.hero) else null
	)


func test_an_arena_can_be_freed_in_the_middle_of_its_own_step():
	var busy := BusyLevel.new()
	add(busy.level)
	var steps := record(busy.arena.stepped)
	await busy.hero.damaged
	busy.arena.free()
	steps.clear()
	await frames(2)
	expect_eq([is_instance_valid(busy.arena), steps], [false, []])


func test_a_change_of_the_tree_is_told_in_order_to_those_who_were_listening():
	var arena: BattleArena = add(BattleArena.new())
	var heard := []
	arena.fighter_added.connect(func(it): heard.append(["added", it.health]))
	arena.fighter_removed.connect(func(it): heard.append(["removed", it.health]))
	var body := Node3D.new()
	var fighter := BattleFighter.new()
	fighter.max_health = 50.0
	fighter.damaged.connect(func(amount, _attacker): heard.append(["damaged", amount]))
	body.add_child(fighter)
	arena.add_child(body)
	var late := record(arena.fighter_added)
	fighter.take_hit(8.0, null)
	body.free()
	await frames(2)
	expect_eq(heard, [["added", 42.0], ["damaged", 8.0], ["removed", 42.0]])
	expect_eq([late, is_instance_valid(fighter)], [[], false])
	expect_eq(arena.fighter_added.get_connections().size(), 2)
