extends FightCase
## Passives, secondary weapons and four-way facing, through a BattleFighter.

const DIRECTIONS := {
	&"right": Vector2.RIGHT, &"down": Vector2.DOWN, &"left": Vector2.LEFT, &"up": Vector2.UP
}


func test_passives_are_worn_and_taken_off():
	await in_both(
		func():
			var player := add_player()
			var triggers := record(player.passive_triggered)
			player.passives = ["amber_drop", "", "hide_vest"]
			expect_eq(player.get_worn_effects(), [&"amber_drop", &"hide_vest"])
			expect_near(player.get_stat(&"damage_taken"), 0.85, 0.001)
			player.take_hit(100.0, null)
			player.take_hit(100.0, null)
			expect_eq(triggers, [[&"amber_drop"]])
			expect_near(player.health, 215.0, 0.001)
			player.passives = []
			player.take_hit(100.0, null)
			expect_near(player.health, 115.0, 0.001)
	)


func test_an_enemy_wears_passives_from_its_own_data_set_before_the_tree():
	var data := '(effects: [(id: "quills", passive: true, parts: [%s])])'
	var brain := EnemyBrain.new()
	brain.archetype = &"rabbit"
	brain.bestiary_path = write_file(
		"quills.ron", data % 'On(event: Hurt, effect: "thorns", on_foe: true)'
	)
	var rabbit := BattleFighter.new()
	rabbit.passives = ["quills"]
	arena.add_child(new_body(Vector2(1.5, 0), [rabbit, brain]))
	var player := add_player()
	player.tap(L)
	run(0.4)
	expect_near(player.health, 270.0, 0.001)


func test_passives_follow_an_edit_of_the_catalog():
	var data := '(effects: [(id: "boots", passive: true, parts: [Modify(stat: Speed, times: %s)])])'
	var book := ComboBook.new()
	book.catalog_path = write_file("slow.ron", data % "2")
	var player := add_fighter(Vector2.ZERO, 0, [book])
	player.passives = ["boots"]
	expect_eq(player.get_stat(&"speed"), 2.0)
	book.catalog_path = write_file("fast.ron", data % "3")
	expect_eq(player.get_stat(&"speed"), 3.0)


func test_unknown_names_are_errors_that_change_nothing():
	var player := add_player()
	player.passives = ["hide_vest"]
	expect_error('did you mean "iron_mail"')
	player.passives = ["iron_male"]
	expect_eq(player.get_worn_effects(), [&"hide_vest"])
	expect_error('did you mean "speed"')
	expect_eq(player.get_stat(&"sped"), 1.0)
	expect_error('did you mean "bomb_throw"')
	expect(not player.use_move(&"bomb_thro"))


func test_a_bomb_bursts_after_its_fuse_and_a_trap_waits():
	await in_both(
		func():
			var player := add_player()
			var dummy := add_dummy(Vector2(4, 0))
			var ended := record(arena.projectile_ended)
			expect(player.use_move(&"bomb_throw"))
			run(1.3)
			expect_eq(dummy.health, 10000.0)
			run(0.2)
			expect_eq(dummy.health, 9890.0)
			expect(player.use_move(&"jaw_trap_set"))
			run(3.0)
			expect_eq(ended.size(), 1)
			dummy.get_body().position = point(Vector2(1.6, 0))
			run(0.1)
			expect_eq(dummy.health, 9840.0)
			expect_eq([ended[1][0].look, ended[1][0].end], [&"jaw_trap", &"hit"])
	)


func test_a_four_way_fighter_shoots_along_an_axis():
	await in_both(
		func():
			var player := add_player()
			player.four_way = true
			for direction in DIRECTIONS:
				var axis: Vector2 = DIRECTIONS[direction]
				var dummy := add_dummy(axis * 6.0)
				player.move_direction = axis.rotated(0.5) * 0.1
				run(STEP)
				player.use_move(&"bow_shot")
				player.move_direction = Vector2.ZERO
				run(1.0)
				expect_eq(player.get_direction(), direction)
				expect_lt(player.facing.distance_to(axis), 0.001)
				expect_lt(dummy.health, 10000.0)
	)


## Each clip moves a marker's x from the clip's own start, at 1 a second.
func _rig(starts: Dictionary) -> Array:
	var marker := Node2D.new()
	marker.name = "Marker"
	var mixer := AnimationPlayer.new()
	for path: String in starts:
		var clip := Animation.new()
		clip.length = 2.0
		clip.loop_mode = Animation.LOOP_LINEAR if "run" in path else Animation.LOOP_NONE
		clip.add_track(Animation.TYPE_VALUE)
		clip.track_set_path(0, "Marker:position")
		clip.track_insert_key(0, 0.0, Vector2(starts[path], 0))
		clip.track_insert_key(0, 2.0, Vector2(starts[path] + 2.0, 0))
		if not mixer.has_animation_library(path.get_base_dir()):
			mixer.add_animation_library(path.get_base_dir(), AnimationLibrary.new())
		mixer.get_animation_library(path.get_base_dir()).add_animation(path.get_file(), clip)
	return [marker, mixer]


func test_a_sprite_plays_the_clip_for_its_direction_and_turns_in_stride():
	flat = true
	var rig := _rig(
		{"idle_down": 100, "run_down": 200, "run_left": 300, "run": 400, "axe/run_left": 500}
	)
	var player := add_fighter(Vector2.ZERO, 0, rig)
	player.four_way = true
	player.facing = Vector2.DOWN
	await frames(1)
	run(STEP)
	expect_near(rig[0].position.x, 100.0, 0.05)
	for stage in [[Vector2.DOWN, 2.5, 200.5], [Vector2.LEFT, 0.5, 301], [Vector2.UP, 0.5, 401.5]]:
		player.move_direction = stage[0]
		run(stage[1])
		expect_near(rig[0].position.x, stage[2], 0.05)
	player.weapon = &"axe"
	player.move_direction = Vector2.LEFT
	run(0.5)
	expect_near(rig[0].position.x, 500.5, 0.05)
