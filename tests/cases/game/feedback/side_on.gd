extends FeedbackCase
## The feedback from the side, in 2D and with 3D bodies.


## On the screen: where a flourish points, and where its right-hand side lies.
func axes_of(flourish: Node) -> Array:
	if flat:
		return [flourish.transform.x, flourish.transform.y]
	return [-flourish.basis.z, flourish.basis.x].map(func(axis): return Vector2(axis.x, -axis.y))


func told(flourish: Node, uniform: StringName, part := 0) -> Variant:
	var drawn := flourish.get_child(part)
	return (drawn.material if flat else drawn.material_override).get_shader_parameter(uniform)


func height_of(flourish: Flourish) -> float:
	return fight.space.upright(flourish.at).y


func start() -> BattleFighter:
	arena.view = BattleArena.VIEW_SIDE_ON
	var player := add_player()
	add_feedback()
	run(0.3)
	return player


func test_a_telegraph_stands_as_tall_as_the_body_and_is_mirrored():
	await in_both(
		func():
			start()
			var brain := add_enemy(&"bandit", Vector2(1.5, 0))
			run_until(func(): return not lit("telegraph").is_empty())
			var mark: Flourish = lit("telegraph")[0]
			var tallness := fight.model_of(brain.get_fighter()).get_tallness()
			expect_near(axes_of(mark)[0], Vector2.LEFT)
			expect_near(axes_of(mark)[1], Vector2.DOWN)
			expect_near(told(mark, &"width"), tallness)
			expect_near(height_of(mark), tallness / 2.0)
	)


func test_a_smear_follows_the_moves_pitch():
	await in_both(
		func():
			var player := start()
			var ways := {
				&"light_one": Vector2.RIGHT, &"up_slash": Vector2.UP, &"down_slash": Vector2.DOWN
			}
			for move in ways:
				player.use_move(move)
				run_until(func(): return not lit("smear").is_empty())
				expect_near(axes_of(lit("smear")[0])[0], ways[move], 0.01, move)
				run(1.5)
	)


func test_a_smear_starts_at_the_middle_of_a_body_in_the_air():
	await in_both(
		func():
			var player := start()
			var model := fight.model_of(player)
			for input in ["L", "up+L", "down+L"]:
				player.tap(J)
				run(0.15)
				player.press_input(input)
				run_until(func(): return not lit("smear").is_empty())
				var middle := fight.space.upright(model.feet()).y + model.get_tallness() / 2.0
				expect_gt(middle, 1.5)
				expect_near(height_of(lit("smear")[0]), middle, 0.15, input)
				run(2.0)
	)


func test_from_above_a_pitched_smear_stands_too():
	var player := add_player()
	add_feedback()
	player.use_move(&"up_slash")
	run_until(func(): return not lit("smear").is_empty())
	expect_near(-lit("smear")[0].basis.z, Vector3.UP)
	expect_near(lit("smear")[0].at.y, 0.9)


func test_the_beat_faces_the_camera_and_a_launchs_ring_lies_on_the_ground():
	await in_both(
		func():
			var player := start()
			player.tap(L)
			run_until(func(): return not lit("beat_ring").is_empty())
			expect_near(axes_of(lit("beat_ring")[0])[1], Vector2.DOWN)
			expect_eq(told(lit("beat_ring")[0], &"squash"), 1.0)
			expect_gt(height_of(lit("beat_ring")[0]), 0.5)
			effects.apply(&"launch", player, add_dummy(Vector2(4, 0)), 20.0)
			expect_eq(told(lit("launch")[0], &"squash", 2), Flourish.SQUASH)
	)


func test_a_shot_points_along_its_flight():
	await in_both(
		func():
			start().use_move(&"up_shot")
			run_until(func(): return not lit("arrow").is_empty())
			expect_lt(axes_of(lit("arrow")[0])[0].y, -0.7)
	)


func test_a_chain_reaches_its_victim():
	await in_both(
		func():
			var player := start()
			var first := add_dummy(Vector2(4, 0))
			add_dummy(Vector2(6, 0))
			run(0.3)
			effects.apply(&"chain", player, first, 20.0)
			expect_near(axes_of(lit("chain")[0])[0], Vector2.RIGHT)
			expect_near(told(lit("chain")[0], &"goal"), Vector3(0, 0, -2), 0.05)
	)


func test_a_bounce_is_seen_and_heard():
	await in_both(
		func():
			var player := start()
			var bounces := record(player.bounced)
			add_dummy(Vector2(0.9, 0))
			player.tap(J)
			run(0.25)
			player.press_input("down+L")
			run_until(func(): return not bounces.is_empty())
			expect_eq(lit("bounce").size(), 1)
			expect_gt(height_of(lit("bounce")[0]), 0.5)
	)
