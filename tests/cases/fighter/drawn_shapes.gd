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


## A rig whose one clip keys these tracks through the active part, from 0.4 s to 0.6 s.
func _animate(fighter: BattleFighter, tracks: Dictionary):
	var clip := Animation.new()
	clip.add_marker(&"active", 0.4)
	clip.add_marker(&"recovery", 0.6)
	for path in tracks:
		var keys: Dictionary = tracks[path]
		var is_bone: bool = keys.values()[0] is Quaternion
		var track := clip.add_track(Animation.TYPE_ROTATION_3D if is_bone else Animation.TYPE_VALUE)
		clip.track_set_path(track, path)
		if keys.values()[0] is bool:
			clip.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		for time in keys:
			clip.track_insert_key(track, time, keys[time])
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"light_one", clip)
	fighter.add_sibling(player)
	await frames(1)


func test_a_thin_fast_blade_on_a_bone_misses_nobody_at_30_hz():
	var player := add_player()
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton"
	skeleton.add_bone("arm")
	player.add_sibling(skeleton)
	var grip := BoneAttachment3D.new()
	skeleton.add_child(grip)
	grip.bone_name = "arm"
	var blade := _draw_on(player, HIT, [Vector2(3, 0)])
	blade.get_child(0).shape.size = Vector3(0.02, 0.1, 2.0)
	blade.reparent(grip)
	var turns := {0.4: Quaternion(Vector3.UP, 1.5), 0.6: Quaternion(Vector3.UP, -1.5)}
	await _animate(player, {"Skeleton:arm": turns})
	var foes := []
	for angle in range(-14, 15, 2) + [25]:
		foes.append(add_dummy(Vector2.from_angle(angle / 10.0) * 3.9))
		foes[-1].radius = 0.02
	player.moves_body = false
	player.aim_assist = 0.0
	player.tap(L)
	for step in 60:
		arena.advance(1.0 / 30.0)
	expect_eq(foes.map(lost).count(30.0), 15)
	expect_eq(lost(foes[-1]), 0.0)


func test_a_shape_hits_in_the_very_step_that_a_clip_enables_it():
	await in_both(
		func():
			var player := add_player()
			var hits := timed(add_dummy(Vector2(5, 0)).damaged)
			var piece := _draw_on(player, HIT, [Vector2(5, 0)]).get_child(0)
			var path := "%s:disabled" % player.get_body().get_path_to(piece)
			await _animate(player, {path: {0.0: true, 0.5: false, 0.6: true}})
			_swing(player)
			expect_near(hits[0][0], 0.21 + STEP / 2.0, STEP / 2.0 + 0.001)
	)


func test_a_2d_shape_hits_where_a_mirror_or_a_pivot_has_put_it():
	flat = true
	for how in ["mirrored sprite", "mirrored body", "side-on", "pivot"]:
		arena.view = BattleArena.VIEW_SIDE_ON if how == "side-on" else BattleArena.VIEW_TOP_DOWN
		var player := add_player()
		var holder := Node2D.new()
		player.add_sibling(holder)
		_draw_on(player, HIT, [Vector2(4, -3)]).reparent(holder)
		var foes := [Vector2(-4, -3), Vector2(-4, 3), Vector2(4, -3)].map(add_dummy)
		run(0.1)
		match how:
			"mirrored sprite":
				holder.scale.x = -1.0
			"mirrored body":
				player.get_body().scale.x = -1.0
				run(0.1)
				expect_eq(player.facing, Vector2.RIGHT, "mirroring is no turn")
			"pivot":
				holder.rotation = PI
		player.facing = Vector2.LEFT
		player.aim_assist = 0.0
		_swing(player)
		expect_eq(foes.map(lost), [0, 30, 0] if how == "pivot" else [30, 0, 0], how)
		for fighter in foes + [player]:
			fighter.get_body().free()


func test_a_concave_shape_has_a_hollow():
	await in_both(
		func():
			var player := add_player()
			var piece := _draw_on(player, HIT, [Vector2.ZERO]).get_child(0)
			var corners := [Vector2(1, -3), Vector2(5, -3), Vector2(5, -3), Vector2(5, 3)].map(
				point
			)
			piece.global_transform = Transform2D() if flat else Transform3D()
			if flat:
				piece.shape = ConcavePolygonShape2D.new()
				piece.shape.segments = corners
			else:
				piece.shape = ConcavePolygonShape3D.new()
				var up := Vector3.UP * 2.0
				piece.shape.set_faces(
					[
						corners[0],
						corners[1],
						corners[1] + up,
						corners[2],
						corners[3],
						corners[2] + up
					]
				)
			var foes := [add_dummy(Vector2(5, 0)), add_dummy(Vector2(3.5, -1))]
			player.aim_assist = 0.0
			_swing(player)
			expect_eq(foes.map(lost), [30, 0])
	)


func test_a_hit_has_its_contact_its_shape_and_that_shapes_factor():
	await in_both(
		func():
			var player := add_player()
			var foe := add_dummy(Vector2(9, 0))
			var trunk := _draw_on(foe, HURT, [Vector2(7, 0)])
			var head := _draw_on(foe, HURT, [Vector2(5, 0)])
			head.damage_factor = 2.0
			var hits := record(foe.hit_taken)
			player.style = &"archery"
			_swing(player)
			var hit: BattleHit = hits[0][0]
			expect_eq([hit.hurt_shape, hit.damage, hit.breakdown.hurt_shape], [head, 44, 2])
			expect_near(hit.contact.x, point(Vector2(4.5, 0)).x, point(Vector2(0.02, 0)).x)
			head.get_child(0).disabled = true
			_swing(player)
			expect_eq([hits[1][0].hurt_shape, hits[1][0].damage], [trunk, 22])
			var plain := add_dummy(Vector2(1.5, 0))
			hits = record(plain.hit_taken)
			player.style = &"sword"
			_swing(player)
			expect_eq(hits[0][0].hurt_shape, null)
			expect_near(
				hits[0][0].contact, point(Vector2(1.1, 0)) if flat else Vector3(1.1, 1.1, 0), 0.01
			)
			expect_error("damage_factor must be from 0")
			head.damage_factor = -1.0
	)


func test_it_aims_apart_from_its_walk():
	await in_both(
		func():
			var player := add_player()
			var foes := [add_dummy(Vector2(0, 9)), add_dummy(Vector2(4, 4))]
			player.style = &"archery"
			player.aim_direction = Vector2.DOWN
			player.move_direction = Vector2.RIGHT
			run(0.1)
			player.tap(L)
			run(1.0)
			expect_eq([player.facing, foes.map(lost)], [Vector2.DOWN, [22, 0]])
	)
