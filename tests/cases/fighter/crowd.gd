extends FightCase
## BattleCrowd, and what else a crowd leans on.


func add_crowd() -> BattleCrowd:
	var canvas = MultiMeshInstance2D.new() if flat else MultiMeshInstance3D.new()
	canvas.multimesh = MultiMesh.new()
	canvas.multimesh.mesh = QuadMesh.new()
	canvas.position = point(Vector2(3, -2))
	var crowd := BattleCrowd.new()
	canvas.add_child(crowd)
	arena.add_child(canvas)
	return crowd


## What the parent's buffer holds for each instance, on the plane.
func drawn(crowd: BattleCrowd) -> Array:
	crowd.redraw()
	var multimesh: MultiMesh = crowd.get_parent().multimesh
	var stride := 16 if flat else 20
	expect_eq(multimesh.visible_instance_count, crowd.get_count())
	var all := []
	for index in crowd.get_count():
		var it := multimesh.buffer.slice(index * stride, (index + 1) * stride)
		var at := Vector2(it[3], it[7]) / PIXELS if flat else Vector2(it[3], it[11])
		var facing := Vector2(it[0], it[4]) if flat else -Vector2(it[2], it[10])
		var figure := {at = at + spot(crowd), facing = facing, across = it[0]}
		figure.color = Color(it[-8], it[-7], it[-6], it[-5])
		figure.merge({state = int(it[-4]), progress = it[-3], flash = it[-2], health = it[-1]})
		all.append(figure)
	return all


func test_a_figure_follows_its_fighter_from_the_chase_to_its_death():
	await in_both(
		func():
			var crowd := add_crowd()
			crowd.team_colors = [Color.BLUE, Color.RED]
			add_dummy(Vector2.ZERO, 0)
			var brain := add_enemy(&"bandit", Vector2(6, 4))
			run(0.6)
			var figure = drawn(crowd)[0]
			expect_eq([crowd.get_count(), figure.state], [1, BattleCrowd.STATE_RUN])
			expect_near(figure.at.distance_to(spot(brain)), 0.0, 0.001)
			expect_near(figure.facing.distance_to(brain.get_fighter().facing), 0.0, 0.001)
			expect_eq([figure.color, figure.flash, figure.health], [Color.RED, 0.0, 1.0])
			crowd.facing_mode = BattleCrowd.FACING_MIRROR
			expect_eq(drawn(crowd)[0].across, -1.0)

			run_until(func(): return brain.get_telegraph().get("progress", 0.0) > 0.5)
			expect_eq(drawn(crowd)[0].state, BattleCrowd.STATE_TELEGRAPH)
			expect_near(drawn(crowd)[0].progress, brain.get_telegraph().progress, 0.001)
			run_until(func(): return brain.get_state() == &"attack")
			expect_eq(drawn(crowd)[0].state, BattleCrowd.STATE_ATTACK)

			brain.get_fighter().take_hit(100.0, null)
			figure = drawn(crowd)[0]
			expect_eq([figure.flash, figure.health], [1.0, 0.5])
			expect_eq(figure.state, BattleCrowd.STATE_STAGGER)
			run(0.1)
			expect_near(drawn(crowd)[0].flash, 0.5, 0.01)

			brain.get_fighter().take_hit(100.0, null)
			expect_eq(drawn(crowd)[0].state, BattleCrowd.STATE_DEAD)
			run(1.0)
			expect_near(drawn(crowd)[0].progress, 0.5, 0.01)
			run(1.1)
			expect_eq(drawn(crowd), [])
			brain.get_fighter().revive()
			expect_eq(drawn(crowd).size(), 1)
	)


func test_it_draws_the_chosen_kinds_and_troops_as_they_come_and_go():
	await in_both(
		func():
			var crowd := add_crowd()
			expect_eq(drawn(crowd), [])
			var brains := []
			for number in 30:
				brains.append(add_enemy(&"bandit" if number % 3 else &"archer", Vector2(number, 0)))
			await frames(1)
			await get_tree().process_frame
			expect_eq(crowd.get_count(), 30, "it redraws by itself")
			crowd.archetypes.append(&"archer")
			expect_eq(drawn(crowd).size(), 10)
			brains[0].get_parent().free()
			expect_eq(drawn(crowd).size(), 9)
			crowd.troops = brains[6].get_parent()
			expect_eq(drawn(crowd).map(func(it): return it.at), [Vector2(6, 0)])
			brains[6].get_parent().free()
			expect_eq(drawn(crowd), [])
	)


func test_it_leaves_out_those_far_from_the_camera():
	await in_both(
		func():
			var crowd := add_crowd()
			var camera = Camera2D.new() if flat else Camera3D.new()
			camera.position = point(Vector2(50, 0))
			arena.add_child(camera)
			add_enemy(&"bandit", Vector2(30, 0))
			add_enemy(&"bandit", Vector2(45, 0))
			await frames(2)
			crowd.view_range = 10.0
			expect_eq(drawn(crowd).map(func(it): return it.at), [Vector2(45, 0)])
	)


func test_the_designers_multimesh_is_untouched_and_bad_settings_are_refused():
	var crowd := add_crowd()
	var canvas := crowd.get_parent()
	var own: MultiMesh = canvas.multimesh
	add_enemy(&"bandit", Vector2.ZERO)
	expect_eq(drawn(crowd).size(), 1)
	expect_eq([own.instance_count, canvas.multimesh.mesh], [0, own.mesh])
	expect_error("flash_time")
	crowd.flash_time = 0.0
	expect_error("is not FACING_TURN")
	crowd.facing_mode = 7
	expect_eq([crowd.flash_time, crowd.facing_mode], [0.2, BattleCrowd.FACING_TURN])
	crowd.free()
	expect_eq(canvas.multimesh, own)


func test_the_arena_finds_the_living_near_a_point():
	await in_both(
		func():
			var all := [4, 1, 9, 2].map(func(x): return add_dummy(Vector2(x, 1)))
			all[3].health = 0.0
			var radius := 5.0 * (PIXELS if flat else 1.0)
			expect_eq(arena.get_fighters_near(point(Vector2(0, 1)), radius), [all[1], all[0]])
	)
	expect_error("must be a Vector2 or a Vector3")
	expect_eq(arena.get_fighters_near("here", 1.0), [])


func test_a_turning_body_keeps_its_tilt_and_scale_and_obeys_a_script():
	var foe := add_dummy(Vector2.ZERO, 0)
	var stage := Node3D.new()
	stage.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(2, 0, 1))
	arena.add_child(stage)
	var brain := add_enemy(&"bandit", Vector2(4, 0))
	var body: Node3D = brain.get_parent()
	body.reparent(stage)
	brain.attacks_by_itself = false
	body.scale = Vector3(2, 3, 2)
	run(5.0)
	body.rotation.x = 0.2
	body.global_position = Vector3(0, 0, -4)
	run(STEP)
	expect_lt(spot(brain).distance_to(Vector2(0, -4)), 0.1)
	run(20.0)
	expect_near(body.scale.distance_to(Vector3(2, 3, 2)), 0.0, 0.0001)
	expect_near(body.rotation.x, 0.2, 0.0001)
	var ahead := -Vector2(body.global_basis.z.x, body.global_basis.z.z)
	expect_near(ahead.angle_to(spot(foe) - spot(brain)), 0.0, 0.1)


func test_an_empty_row_of_archetypes_is_passed_over():
	var crowd := add_crowd()
	crowd.archetypes = [&""]
	add_enemy(&"bandit", Vector2(6, 4))
	expect_eq(drawn(crowd).size(), 1)
