extends "rig_case.gd"
## Other people's AnimationPlayers: their names, their timing and their scripts.

const IMPORTED := ["Idle", "Running_A", "Walking_A", "Sword_Attack", "Punch", "Hit_A", "Death_A"]


func _fighter_with(player: AnimationPlayer, more := []) -> BattleFighter:
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, player] + more)
	fighter.name = "Fighter"
	return fighter


func _call_at(clip: Animation, calls: Dictionary):
	var track := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "Fighter")
	for time in calls:
		clip.track_insert_key(track, time, {method = calls[time], args = []})


func test_imported_clips_are_found_go_round_and_end():
	await in_both(
		func():
			var fighter := _fighter_with(player_of(IMPORTED, &"hero"))
			run(1.5)
			expect_eq(shown(), "Idle")
			expect_near(shown_at(), 0.5, 0.05, "it goes round, though it wasn't made to")
			for it in [[1.0, "Running_A"], [0.3, "Walking_A"]]:
				fighter.move_direction = Vector2.RIGHT * it[0]
				run(0.3)
				expect_eq(shown(), it[1])
			fighter.tap(L)
			run(0.2)
			expect_eq(shown(), "Sword_Attack")
			expect_eq(fighter.find_clips().light_one, &"hero/Sword_Attack")
			expect_eq(fighter.find_clips().dodge, &"")
			fighter.clips = {light_two = "Punch"}
			run(0.1)
			fighter.tap(L)
			run(0.25)
			expect_eq(shown(), "Punch")
			fighter.take_hit(50.0, null)
			run(0.2)
			expect_eq(shown(), "Hit_A")
			fighter.health = 0.0
			run(3.0)
			expect_eq([shown(), roundi(shown_at())], ["Death_A", 1])
	)


func test_a_missing_clip_is_reported_and_leaves_no_frozen_attack():
	var fighter := _fighter_with(player_of(["idle", "light_one"], &"", true))
	fighter.tap(L)
	run(1.0)
	expect_error('has no clip "heavy", so "idle" plays')
	fighter.tap(H)
	run(0.3)
	expect_eq(shown(), "idle")
	run(1.0)
	fighter.tap(L)
	run(0.2)
	fighter.health = 0.0
	run(3.0)
	var at_rest := marker.position
	run(0.3)
	expect_eq([shown(), marker.position], ["idle", at_rest])
	expect_error('"flinch" must be a clip\'s name')
	fighter.clips = {flinch = 3}


func test_the_blow_lands_on_its_marker_at_any_speed_beside_an_inactive_tree():
	for speed in [0.5, 2.0]:
		var player := player_of(["idle", "light_one"])
		var tree := AnimationTree.new()
		tree.tree_root = AnimationNodeStateMachine.new()
		tree.active = false
		player.speed_scale = speed
		var fighter := _fighter_with(player, [tree])
		run(0.2)
		expect_near(shown_at(), 0.2 * speed, 0.04)
		fighter.tap(L)
		arena.advance(0.16)
		expect_near(marker.position.x, 100.4, 0.01)
		expect_eq(player.speed_scale, speed)


func test_a_model_is_swapped_in_play():
	var fighter := add_fighter(Vector2.ZERO, 0)
	var skin := Node3D.new()
	fighter.add_sibling(skin)
	for names in [["Run", "Idle"], ["stand", "jog"]]:
		skin.get_children().map(func(it): it.queue_free())
		var model := Node3D.new()
		model.add_child(player_of(names))
		model.add_child(marker)
		skin.add_child(model)
		await frames(1)
		fighter.move_direction = Vector2.RIGHT
		run(0.3)
		expect_has(["Run", "jog"], shown())
		expect_gt(shown_at(), 0.2)


func test_a_move_takes_its_timing_from_its_clip():
	var fighter := _fighter_with(player_of(["idle", "light_one", "bandit_slash"]))
	fighter.uses_clip_timing = true
	fighter.tap(L)
	var timeline := fighter.get_timeline()
	expect_near(
		Vector3(timeline.windup, timeline.active, timeline.recovery), Vector3(0.4, 0.2, 0.4)
	)
	run(0.5)
	expect_near(marker.position.x, 100.5, 0.01)
	var brain := add_enemy(&"bandit", Vector2(1.5, 0), [player_of(["bandit_slash"]), marker])
	var telegraphs := record(brain.telegraph_started)
	brain.get_fighter().uses_clip_timing = true
	arena.telegraph_scale = 2.0
	brain.order_attack(&"slash")
	run_until(func(): return not telegraphs.is_empty())
	expect_near(telegraphs[0][1], 0.8)


func test_a_method_track_opens_several_hit_windows():
	var player := player_of(["idle", "light_one"])
	var calls := {0.2: &"open_hit", 0.3: &"close_hit", 0.6: &"open_hit", 0.7: &"close_hit"}
	_call_at(player.get_animation(&"light_one"), calls)
	var fighter := BattleFighter.new()
	fighter.name = "Fighter"
	fighter.uses_clip_timing = true
	arena.add_child(new_body(Vector2.ZERO, [fighter, marker, player]))
	var hits := timed(add_dummy(Vector2(1.5, 0)).damaged)
	var late := add_dummy(Vector2(1.5, 30))
	arena.start_recording()
	fighter.tap(L)
	for step in 70:
		late.get_body().position.z = 0.3 if step in range(26, 34) else 30.0
		arena.advance(STEP)
		await frames(1)
	expect_eq([hits.size(), lost(late)], [2, 0.0])
	expect_near(Vector2(hits[0][0], hits[1][0]), Vector2(0.2, 0.65), 0.03)
	var endings := record(arena.replay_ended)
	arena.play_replay(arena.stop_recording())
	run(1.3)
	expect_eq(endings, [[true]])


func test_a_script_opens_and_closes_hits():
	var fighter := add_player()
	var foe := add_dummy(Vector2(1.5, 0))
	fighter.tap(H)
	fighter.close_hit()
	run(0.5)
	expect_eq(lost(foe), 0.0)
	var damage := record(foe.damaged)
	for window in 2:
		fighter.open_hit()
		run(0.15)
		fighter.close_hit()
		run(0.05)
	run(1.0)
	fighter.open_hit()
	run(0.2)
	expect_eq([damage.size(), fighter.get_state()], [2, &"idle"])


func test_root_motion_moves_the_body_in_place_of_the_advance():
	var player := player_of(["idle", "light_one", "run", "heavy"])
	var root := Node3D.new()
	root.name = "Root"
	player.root_motion_track = ^"Root"
	for it in [["light_one", 2.0], ["run", 3.0]]:
		var clip := player.get_animation(it[0])
		var track := clip.add_track(Animation.TYPE_POSITION_3D)
		clip.track_set_path(track, "Root")
		clip.position_track_insert_key(track, 0.0, Vector3.ZERO)
		clip.position_track_insert_key(track, 1.0, Vector3.FORWARD * it[1])
	var fighter := _fighter_with(player, [root])
	fighter.uses_root_motion = true
	var plain := add_fighter(Vector2(0, 9), 0)
	run(0.2)
	fighter.tap(L)
	run(1.0)
	expect_near(spot(fighter), Vector2(2, 0), 0.2)
	var before := spot(fighter)
	[fighter, plain].map(func(it): it.tap(H))
	run(1.5)
	expect_near(spot(fighter).x - before.x, spot(plain).x, 0.001, "a clip in place has the advance")
	before = spot(fighter)
	fighter.move_direction = Vector2.DOWN
	run(0.9)
	expect_near(spot(fighter) - before, Vector2(0, 2.7), 0.25)


func test_a_controller_that_plays_its_own_walk_keeps_it_and_loses_no_attack():
	var player := player_of(["idle", "run", "strut", "attack"], &"", true)
	var fighter := _fighter_with(player)
	var animate := func(): player.play(&"strut")
	walk(fighter, Vector2.RIGHT, 0.3, animate)
	expect_eq(player.callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)
	fighter.tap(L)
	walk(fighter, Vector2.RIGHT, 0.2, animate)
	expect_eq(shown(), "attack")
	expect_near(shown_at(), 0.48, 0.03)
	walk(fighter, Vector2.RIGHT, 0.6)
	expect_eq(player.current_animation, "strut")


func test_a_skeleton_that_faces_plus_z_is_turned_face_first():
	for side in [1.0, -1.0]:
		var skeleton := Skeleton3D.new()
		for bone in [["hand.L", side], ["hand.R", -side]]:
			skeleton.set_bone_rest(
				skeleton.add_bone(bone[0]), Transform3D(Basis(), Vector3(bone[1], 1, 0))
			)
		var fighter := add_fighter(Vector2.ZERO, 0, [skeleton])
		fighter.move_direction = Vector2.DOWN
		run(0.5)
		expect_near(fighter.get_body().basis.z, Vector3.BACK * side)
		fighter.front = BattleFighter.FRONT_FORWARD
		run(0.5)
		expect_near(fighter.get_body().basis.z, Vector3.FORWARD)
