extends FightCase
## BattleShape2D and BattleShape3D.

const HIT := BattleShape3D.ROLE_HIT
const HURT := BattleShape3D.ROLE_HURT


## Boxes of a metre, at these places in the world.
func _draw_on(fighter: BattleFighter, role: int, places: Array) -> Node:
	var shape = BattleShape2D.new() if flat else BattleShape3D.new()
	shape.role = role
	fighter.get_body().add_child(shape)
	for place in places:
		var collision := box(Vector2.ONE)
		shape.add_child(collision)
		collision.global_position = point(place) + collision.position
	return shape


func _swing(player: BattleFighter):
	player.moves_body = false
	player.tap(L)
	run(1.5)


func test_a_hit_shape_replaces_the_reach_of_the_moves_that_it_serves():
	await in_both(
		func():
			var player := add_player()
			var foes := [add_dummy(Vector2(1.5, 0)), add_dummy(Vector2(6.8, 0))]
			var shape := _draw_on(player, HIT, [Vector2(6, 0)])
			_swing(player)
			expect_eq(foes.map(lost), [0.0, 30.0])
			shape.get_child(0).disabled = true
			_swing(player)
			expect_eq(foes.map(lost), [0.0, 30.0])
			shape.moves = [&"heavy"] as Array[StringName]
			_swing(player)
			expect_eq(foes.map(lost), [30.0, 30.0])
	)


func test_a_hit_shape_turns_with_the_fighter():
	await in_both(
		func():
			var player := add_player()
			var foes := [add_dummy(Vector2(6, 0)), add_dummy(Vector2(0, 6))]
			_draw_on(player, HIT, [Vector2(6, 0)])
			player.facing = Vector2.DOWN
			player.tap(L)
			run(1.0)
			expect_eq(foes.map(lost), [0.0, 30.0])
	)


func test_several_hurt_shapes_that_already_overlap_are_hit_once():
	await in_both(
		func():
			var player := add_player()
			var giant := add_dummy(Vector2(9, 0))
			var ally := add_dummy(Vector2(9, 1), 0)
			var shape := _draw_on(giant, HURT, [Vector2(1, 0), Vector2(1.5, 0)])
			_draw_on(ally, HURT, [Vector2(1, 0)])
			_swing(player)
			expect_eq([lost(giant), lost(ally)], [30.0, 0.0])
			_draw_on(player, HIT, [Vector2(1, 0), Vector2(1.2, 0)])
			_swing(player)
			expect_eq(lost(giant), 60.0)
			shape.free()
			_swing(player)
			expect_eq(lost(giant), 60.0)
	)


func test_hurt_shapes_replace_the_radius_for_swings_and_arrows():
	await in_both(
		func():
			var player := add_player()
			var ghost := add_dummy(Vector2(1.5, 0))
			var shape := _draw_on(ghost, HURT, [Vector2(10, 0)])
			_swing(player)
			expect_eq(lost(ghost), 0.0)
			player.style = &"archery"
			_swing(player)
			expect_eq(lost(ghost), 22.0)
			shape.get_child(0).global_position = point(Vector2(10, 2))
			_swing(player)
			expect_eq(lost(ghost), 22.0)
	)


func test_walls_block_drawn_shapes_too():
	await in_both(
		func():
			var player := add_player()
			var foe := add_dummy(Vector2(3, 0))
			_draw_on(player, HIT, [Vector2(3, 0)])
			await add_wall(Vector2(1.5, 0), Vector2(0.2, 5))
			_swing(player)
			expect_eq(lost(foe), 0.0)
	)
