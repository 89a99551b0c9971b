extends "rig_case.gd"
## AnimatedSprite2D and AnimatedSprite3D.


## Each clip has six frames, at ten a second, and loops as a new one does.
func _sprite(names: Array) -> Node:
	var sprite = AnimatedSprite2D.new() if flat else AnimatedSprite3D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for clip in names:
		sprite.sprite_frames.add_animation(clip)
		sprite.sprite_frames.set_animation_speed(clip, 10.0)
		for frame in 6:
			sprite.sprite_frames.add_frame(clip, PlaceholderTexture2D.new())
	return sprite


func _looks(fighter: BattleFighter, sprite: Node, ways: Array) -> Array:
	return ways.map(
		func(way):
			fighter.facing = way
			run(0.05)
			return ("-" if sprite.flip_h else "") + sprite.animation
	)


func test_it_is_mirrored_and_hits_on_its_active_frames():
	await in_both(
		func():
			var sprite := _sprite(["Idle", "Attack", "Death"])
			var fighter := add_fighter(Vector2.ZERO, 0, [sprite])
			fighter.active_frames = {Attack = Vector2i(4, 4)}
			var ways := [Vector2.LEFT, Vector2.UP, Vector2.RIGHT]
			expect_eq(_looks(fighter, sprite, ways), ["-Idle", "-Idle", "Idle"])
			run(0.7)
			expect_eq(sprite.frame, 2)
			fighter.tap(L)
			for it in [[0.15, 3], [0.01, 4], [0.09, 4], [0.02, 5]]:
				arena.advance(it[0])
				expect_eq([sprite.animation, sprite.frame], ["Attack", it[1]])
			fighter.health = 0.0
			run(2.0)
			expect_eq([sprite.animation, sprite.frame], ["Death", 5])
			fighter.revive()
			fighter.front = BattleFighter.FRONT_BACK
			expect_eq(_looks(fighter, sprite, [Vector2.RIGHT]), ["-Idle"])
			fighter.front = BattleFighter.FRONT_AUTO
			fighter.directions = 1
			sprite.flip_h = false
			expect_eq(_looks(fighter, sprite, [Vector2.LEFT]), ["Idle"])
	)


func test_four_and_eight_directions():
	flat = true
	var ways := [Vector2.DOWN, Vector2(-1, -0.9), Vector2.LEFT, Vector2(1, 0.9)]
	var four := ["idle_down", "idle_up", "idle_side"]
	for it in [
		[four, ["idle_down", "-idle_side", "-idle_side", "idle_side"]],
		[
			four + ["idle_up_right", "IdleDownRight"],
			["idle_down", "-idle_up_right", "-idle_side", "IdleDownRight"]
		],
		[["idle_left", "idle_right"], ["idle_right", "idle_left", "idle_left", "idle_right"]],
	]:
		var sprite := _sprite(it[0])
		expect_eq(_looks(add_fighter(Vector2.ZERO, 0, [sprite]), sprite, ways), it[1])


func test_a_sprite_in_3d_shows_the_side_that_the_camera_sees():
	var sprite := _sprite(["idle_down", "idle_up", "idle_left", "idle_right"])
	var camera: Camera3D = add(Camera3D.new())
	camera.look_at_from_position(Vector3(9, 3, 0), Vector3.ZERO)
	var fighter := add_fighter(Vector2.ZERO, 0, [sprite])
	expect_eq(_looks(fighter, sprite, [Vector2.RIGHT, Vector2.UP]), ["idle_down", "idle_right"])


func test_a_controllers_own_clips_give_way_to_an_attack_within_the_frame():
	flat = true
	var sprite := _sprite(["idle", "run", "strut", "attack"])
	var fighter := add_fighter(Vector2.ZERO, 0, [sprite])
	var animate := func():
		sprite.play(&"strut")
		sprite.scale.x = -1.0
	walk(fighter, Vector2.LEFT, 0.4, animate)
	sprite.flip_h = false
	fighter.tap(L)
	walk(fighter, Vector2.LEFT, 0.2, animate)
	await get_tree().process_frame
	await get_tree().process_frame
	expect_eq([sprite.animation, sprite.flip_h], ["attack", false])
	walk(fighter, Vector2.LEFT, 0.6)
	expect_eq([sprite.animation, sprite.is_playing()], ["strut", true])


func test_a_sprite_that_a_script_animates_or_that_is_no_figure_is_left_alone():
	flat = true
	var flame := _sprite(["burn"])
	var sprite := _sprite(["idle", "attack", "flourish"])
	var fighter := add_fighter(Vector2.ZERO, 0, [flame, sprite])
	flame.play(&"burn")
	run(0.1)
	sprite.play(&"flourish")
	run(0.1)
	fighter.tap(L)
	run(0.1)
	expect_eq([flame.is_playing(), sprite.is_playing(), sprite.animation], [true, true, "flourish"])


func test_a_script_that_mirrors_by_velocity_keeps_its_sprite_and_the_fighter_follows():
	flat = true
	arena.view = BattleArena.VIEW_SIDE_ON
	var sprite := _sprite(["idle", "strut", "attack", "hurt"])
	var fighter := add_fighter(Vector2.ZERO, 0, [sprite])
	var animate := func():
		sprite.play(&"strut")
		if fighter.get_velocity().x != 0.0:
			sprite.scale.x = signf(fighter.get_velocity().x)
	walk(fighter, Vector2.RIGHT, 0.4, animate)
	walk(fighter, Vector2.ZERO, 0.1, animate)
	fighter.take_move(&"boar_charge", add_dummy(Vector2(9, 0)))
	walk(fighter, Vector2.ZERO, 3.0, animate)
	expect_eq([sprite.scale.x, sprite.flip_h, fighter.facing], [-1.0, false, Vector2.LEFT])
