extends FightCase
## What scripts do to nodes in real games.


class BusyFighter:
	extends BattleFighter

	var calls := 0

	func _ready():
		calls += 1

	func _process(_delta):
		calls += 1

	func _physics_process(_delta):
		calls += 1


class BusyArena:
	extends BattleArena

	func _ready():
		set_physics_process(false)

	func _physics_process(_delta):
		pass


class BusyBrain:
	extends EnemyBrain

	func _enter_tree():
		pass

	func _ready():
		archetype = &"direwolf"

	func _physics_process(_delta):
		pass


func _own_signals(node: Node) -> Array:
	var listed := ClassDB.class_get_signal_list(node.get_class(), true)
	return listed.map(func(it): return Signal(node, it.name))


func _brawl(player, duration: float):
	for step in roundi(duration * 10.0):
		if is_instance_valid(player) and player.is_inside_tree():
			player.tap([L, L, H, G, L, H, D, J][step / 4 % 8])
		arena.advance(0.1)


func _dispose(node: Node, how: String):
	if how == "free":
		node.free()
	else:
		node.queue_free()


func test_any_node_can_be_called_from_any_signal():
	var player := add_player()
	var book := player.tracker.book
	var brain := add_enemy(&"warlord", Vector2(2, 0))
	var foe := brain.get_fighter()
	player.immortal = true
	add_enemy(&"archer", Vector2(-6, 0))
	var heard := {}
	var meddling := [false]
	var meddle := func(source: Signal, arguments: Array):
		heard[source.get_name()] = true
		# A hit that is dealt while another waits comes later, when `meddling` is off again.
		var hits := arguments.filter(func(it): return it is BattleHit)
		var is_pending: bool = (
			source.get_name() in [&"hit_outgoing", &"hit_pending", &"hit_incoming"]
		)
		if meddling[0] or is_pending and hits[0].kind == &"direct":
			return
		meddling[0] = true
		book.add_experience(&"sword", 1)
		player.heal(0.5)
		player.stamina = 100.0
		player.tracker.get_hints()
		foe.take_hit(2.0, player)
		brain.moves_body = true
		effects.apply(&"bleed", null, foe, 1.0)
		arena.telegraph_scale = 1.0 + heard.size() % 2
		meddling[0] = false
	for node in [arena, effects, player, player.tracker, book, brain, foe]:
		for source in _own_signals(node):
			source.connect(func(...arguments): meddle.call(source, arguments))
	_brawl(player, 30.0)
	expect_gt(heard.size(), 30)
	meddling[0] = true


func test_a_body_or_a_fighter_can_be_freed_from_any_of_its_signals():
	for how in ["queue_free", "free"]:
		for source_name in ["damaged", "staggered", "move_started", "hit_dealt", "died"]:
			var player := add_player()
			var foe := add_enemy(&"bandit", Vector2(-1.5, 0)).get_fighter()
			var other := foe.get_body()
			player.immortal = true
			player.facing = Vector2.LEFT
			foe.health = 120.0
			# Godot itself refuses `free` on the emitter, so that is tried on the other fighter.
			var doomed = player.get_body() if how == "free" else foe
			foe.connect(source_name, func(..._arguments): _dispose(doomed, how), CONNECT_ONE_SHOT)
			run(1.5)
			_brawl(player, 12.0)
			await frames(2)
			expect(not is_instance_valid(doomed), source_name)
			for body in [other] + arena.get_fighters().map(func(it): return it.get_body()):
				if is_instance_valid(body):
					body.free()


func test_the_scene_can_change_from_a_signal():
	var fighter := BattleFighter.new()
	var scene := BattleArena.new()
	scene.add_child(new_body(Vector2(1.5, 0), [fighter]))
	scene.add_child(new_body(Vector2.ZERO, [EnemyBrain.new()]))
	var tree := arena.get_tree()
	var next := PackedScene.new()
	next.pack(own(Node.new()))
	tree.root.add_child(scene)
	tree.current_scene = scene
	fighter.damaged.connect(func(_amount, _attacker): tree.change_scene_to_packed(next))
	var gone = weakref(scene)
	await until(func(): return gone.get_ref() == null, 10.0)
	await frames(2)
	tree.unload_current_scene()


func test_an_attacker_or_an_arena_can_be_freed_between_steps():
	var archer := add_player()
	var foe := add_dummy(Vector2(12, 0))
	archer.style = &"archery"
	archer.tap(L)
	effects.apply(&"bleed", archer, foe, 100.0)
	run(0.4)
	archer.get_body().free()
	var damage := record(foe.damaged)
	run(0.5)
	expect_eq(damage, [[7.5, null], [22.0, null]])
	var body := foe.get_body()
	arena.remove_child(body)
	arena.free()
	add(body)
	await seconds(3.5)
	expect_eq(lost(foe), 82.0)


func test_a_pooled_enemy_keeps_its_state():
	var victim := add_dummy(Vector2.ZERO, 0)
	var brain := add_enemy(&"captain", Vector2(3, 0))
	var body := brain.get_parent()
	var fighter := brain.get_fighter()
	var forms := brain.get_forms()
	fighter.take_hit(100.0, null)
	effects.apply(&"mark", null, fighter, 0.0)
	run(1.0)
	var pen := Node.new()
	arena.add_child(pen)
	var pools := [
		[arena.remove_child.bind(body), pen.add_child.bind(body)],
		[
			body.set_process_mode.bind(Node.PROCESS_MODE_DISABLED),
			body.set_process_mode.bind(Node.PROCESS_MODE_INHERIT)
		],
	]
	for pool in pools:
		pool[0].call()
		var before := lost(victim)
		run(10.0)
		expect_eq([arena.get_fighters(), lost(victim)], [[victim], before])
		pool[1].call()
		expect_eq([lost(fighter), brain.get_forms()], [100.0, forms])
		expect_near(effects.get_time_left(&"mark", fighter), 5.0)
	run(6.0)
	expect_gt(lost(victim), 0.0)


func test_a_duplicate_is_a_fighter_of_its_own():
	var original := add_enemy(&"wild_boar", Vector2.ZERO).get_fighter()
	original.max_stamina = 7.0
	original.take_hit(10.0, null)
	var body := original.get_body().duplicate()
	arena.add_child(body)
	var twin: BattleFighter = body.get_child(0)
	expect_eq([twin.health, twin.team], [260.0, 1])
	twin.get_brain().archetype = &"bandit"
	expect_eq([twin.max_health, twin.max_stamina, original.health], [200.0, 7.0, 250.0])

	var player := add_player()
	var copy := player.get_body().duplicate()
	arena.add_child(copy)
	copy.get_child(0).tap(L)
	expect_eq([copy.get_child(2).get_keys(), player.tracker.get_keys()], ["L", ""])
	expect_eq(copy.get_child(2).book, copy.get_child(1))

	var lone := new_body(Vector2.ZERO, [EnemyBrain.new()])
	arena.add_child(lone)
	arena.add_child(lone.duplicate())
	expect_eq(arena.get_fighters().size(), 6)


func test_two_arenas_keep_their_own_time_and_foes():
	var victim := add_dummy(Vector2.ZERO, 0)
	var other := BattleArena.new()
	other.update_mode = BattleArena.UPDATE_MANUAL
	arena.add_child(other)
	var brain := EnemyBrain.new()
	other.add_child(new_body(Vector2(1, 0), [brain]))
	other.advance(5.0)
	expect_eq([arena.get_time(), other.get_time(), brain.get_state()], [0.0, 5.0, &"idle"])
	expect_error("same arena")
	victim.take_hit(1.0, brain.get_fighter())
	victim.get_body().reparent(other)
	other.advance(5.0)
	expect_gt(lost(victim), 1.0)


func test_scripts_may_define_the_usual_callbacks():
	var fighter := BusyFighter.new()
	var busy: BusyArena = add(BusyArena.new())
	busy.add_child(new_body(Vector2(3, 0), [fighter]))
	busy.add_child(new_body(Vector2.ZERO, [BusyBrain.new()]))
	await until(func(): return lost(fighter) == 22.0)
	expect_gt(fighter.calls, 10)


func test_a_scene_can_be_loaded_and_instantiated_on_threads():
	var parts := [BattleFighter.new(), EnemyBrain.new(), ComboBook.new(), ComboTracker.new()]
	parts += [BattleEffects.new(), BattleShape3D.new(), BattleArena.new()]
	var original: Node = own(new_body(Vector2(-2, 0), parts))
	parts[1].bestiary_path = write_file("empty.ron", "(format: 1)")
	parts[1].archetype = &"rabbit"
	parts[2].style = &"axe"
	parts[5].moves = [&"heavy"] as Array[StringName]
	for part in parts:
		part.owner = original
	var packed := PackedScene.new()
	packed.pack(original)
	ResourceSaver.save(packed, "user://enemy.tscn")
	var threads := [Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(func(): return load("user://enemy.tscn").instantiate())
	var victim := add_dummy(Vector2.ZERO, 0)
	run(0.5)
	for thread in threads:
		arena.add_child(thread.wait_to_finish())
	run(3.0)
	expect_eq([arena.get_fighters().size(), arena.get_fighters()[1].max_health], [4, 70.0])
	expect_gt(lost(victim), 0.0)


func test_the_clock_follows_pause_and_time_scale_and_survives_a_long_frame():
	arena.update_mode = BattleArena.UPDATE_PHYSICS
	arena.process_mode = Node.PROCESS_MODE_PAUSABLE
	var steps := record(arena.stepped)
	arena.get_tree().paused = true
	await frames(5)
	arena.get_tree().paused = false
	expect_eq(steps, [])
	for scale_and_step in [[0.5, STEP / 2.0], [300.0, 0.25]]:
		Engine.time_scale = scale_and_step[0]
		await frames(3)
		Engine.time_scale = 1.0
		expect_near(steps.back()[0], scale_and_step[1], 1e-6)
	var before := arena.get_time()
	arena.advance(5.0)
	expect_near(arena.get_time() - before, 5.0, 2e-6)


func test_fighters_that_strike_back_end_in_a_bounded_chain():
	var left := add_dummy(Vector2.ZERO, 0)
	var right := add_dummy(Vector2(1, 0))
	for twice in 2:
		left.damaged.connect(func(_amount, _attacker): right.take_hit(1.0, left))
		right.damaged.connect(func(_amount, _attacker): left.take_hit(1.0, right))
	expect_error("strike back at every hit")
	left.take_hit(1.0, right)
	expect_eq(lost(left) + lost(right), 64.0)
	left.heal(1.0)
	expect_eq(lost(left), 31.0)


func test_stepping_from_inside_a_step_is_refused():
	var player := add_player()
	player.beat_opened.connect(arena.advance.bind(1.0))
	player.tap(L)
	expect_error("in the middle of a step")
	run(0.5)
	expect_eq(arena.get_time(), 0.5)
