extends PlaceCase
## Nothing crosses between scenes or worlds through the default arena.


func _level(parts: Array) -> Node:
	var level := new_site(Vector2.ZERO, parts)
	get_tree().root.add_child(own(level))
	return level


func _lay_trap(setter: BattleFighter) -> Variant:
	setter.use_move(&"blast_trap_set")
	await until(func(): return not setter.get_arena().get_projectiles().is_empty())
	return setter.get_arena().get_projectiles()[0].position


func _walk_onto(trap: Variant) -> BattleFighter:
	var newcomer: BattleFighter = make("BattleFighter", {"team": 1, "max_health": 1000.0})
	var body := new_body(Vector2.ZERO, [newcomer])
	body.position = trap
	_level([body])
	await seconds(2.0)
	return newcomer


func test_a_trap_goes_with_its_level_whoever_outlasts_it():
	for survivor in ["nobody", "a setter that is carried over", "a setter outside the scene"]:
		flat = not flat
		var setter := BattleFighter.new()
		var body := new_body(Vector2.ZERO, [setter])
		var level := _level([] if "outside" in survivor else [body])
		if "outside" in survivor:
			add(body)
			get_tree().current_scene = level
		await frames(2)
		var trap = await _lay_trap(setter)
		if "carried" in survivor:
			own(body).reparent(self)
		level.free()
		var newcomer := await _walk_onto(trap)
		expect_eq(
			[lost(newcomer), BattleArena.get_default().get_projectiles()], [0.0, []], survivor
		)
		newcomer.get_body().free()


func test_a_trap_waits_in_a_level_that_is_out_of_the_tree():
	var setter := BattleFighter.new()
	var level := _level([new_body(Vector2.ZERO, [setter])])
	await frames(2)
	var trap = await _lay_trap(setter)
	get_tree().root.remove_child(level)
	var newcomer := await _walk_onto(trap)
	expect_eq([lost(newcomer), BattleArena.get_default().get_projectiles()], [0.0, []])
	get_tree().root.add_child(level)
	await until(func(): return lost(newcomer) > 0.0)


func test_a_viewport_with_a_world_of_its_own_keeps_its_fight_to_itself():
	for is_flat in [false, true]:
		flat = is_flat
		var outsider := BattleFighter.new()
		var bag := BattleAdventure.new()
		var body: Node = add(new_body(Vector2.ZERO, [outsider, bag]))
		var viewport := SubViewport.new()
		viewport.own_world_3d = true
		viewport.add_child(new_body(Vector2(1.5, 0), [EnemyBrain.new()]))
		var fire := make("BattleHazard", {"hazard": &"fire", "radius": 0.3})
		viewport.add_child(new_site(Vector2.ZERO, [fire, make("BattlePickup", {"experience": 5})]))
		add(viewport)
		await seconds(4.0)
		expect_eq([lost(outsider), bag.get_experience()], [0.0, 0])
		body.reparent(viewport)
		await until(func(): return lost(outsider) > 0.0 and bag.get_experience() == 5)
		viewport.free()


func test_a_viewport_that_shares_the_world_shares_the_fight():
	var victim := BattleFighter.new()
	add(new_body(Vector2.ZERO, [victim]))
	add(new_body(Vector2(1.5, 0), [EnemyBrain.new()]), add(SubViewport.new()))
	await until(func(): return lost(victim) > 0.0)
