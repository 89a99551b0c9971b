extends "rig_case.gd"
## AnimationTrees as people build them.


func _leaf(clip: String) -> AnimationNodeAnimation:
	var leaf := AnimationNodeAnimation.new()
	leaf.animation = clip
	return leaf


func _machine(states: Dictionary, fade := -1.0) -> AnimationNodeStateMachine:
	var machine := AnimationNodeStateMachine.new()
	for state in states:
		machine.add_node(state, _leaf(states[state]) if states[state] is String else states[state])
	for from in states if fade >= 0.0 else []:
		for to in states.keys().filter(func(it): return it != from):
			var transition := AnimationNodeStateMachineTransition.new()
			transition.xfade_time = fade
			machine.add_transition(from, to, transition)
	return machine


## Walking in a blend space, and a one-shot over it whose clip is hurried.
func _shot_over_blend() -> AnimationNodeBlendTree:
	var walking := AnimationNodeBlendSpace1D.new()
	walking.add_blend_point(_leaf("Idle"), 0.0)
	walking.add_blend_point(_leaf("Run"), 1.0)
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"Move", walking)
	graph.add_node(&"Attack", AnimationNodeOneShot.new())
	graph.add_node(&"Fast", AnimationNodeTimeScale.new())
	graph.add_node(&"Clip", _leaf("Chop"))
	for it in [
		["output", 0, "Attack"], ["Attack", 0, "Move"], ["Attack", 1, "Fast"], ["Fast", 0, "Clip"]
	]:
		graph.connect_node(it[0], it[1], it[2])
	return graph


func _tree(root: AnimationRootNode, clips: Array) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.add_animation_library(&"", library_of(clips, 1.0, true))
	tree.tree_root = root
	return tree


func test_a_one_shot_over_a_blend_space_and_a_clip_that_the_graph_lacks():
	var tree := _tree(_shot_over_blend(), ["Idle", "Run", "Chop", "Roll"])
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, tree])
	tree.set("parameters/Fast/scale", 3.0)
	await frames(1)
	run(0.3)
	expect_eq(shown(), "Idle")
	fighter.move_direction = Vector2.RIGHT
	run(0.05)
	expect_near(tree.get("parameters/Move/blend_position"), 0.33, 0.12)
	run(0.3)
	expect_eq(shown(), "Run")
	for again in 2:
		fighter.tap(L)
		arena.advance(0.16)
		expect_near(marker.position.x, 200.4, 0.01)
		run(1.0)
		expect_eq([shown(), tree.get("parameters/Attack/active")], ["Run", false])
	fighter.tap(D)
	run(0.2)
	expect_eq(shown(), "Roll")
	run(0.6)
	expect_eq(shown(), "Run")


func test_walking_is_left_to_the_tree_when_told():
	var tree := _tree(_shot_over_blend(), ["Idle", "Run", "Chop"])
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, tree])
	fighter.animates_walking = false
	await frames(1)
	tree.set("parameters/Move/blend_position", 0.7)
	run(0.3)
	fighter.tap(L)
	arena.advance(0.16)
	expect_near(marker.position.x, 200.4, 0.01)
	run(1.0)
	expect_near(tree.get("parameters/Move/blend_position"), 0.7)
	expect_eq(tree.callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)


func test_nested_machines():
	for type in [
		AnimationNodeStateMachine.STATE_MACHINE_TYPE_NESTED,
		AnimationNodeStateMachine.STATE_MACHINE_TYPE_ROOT
	]:
		var combat := _machine({Slash = "light_one", Ouch = "Hurt"})
		var moving := _machine({Stand = "idle", Go = "run"})
		combat.state_machine_type = type
		moving.state_machine_type = type
		var tree := _tree(
			_machine({Moving = moving, Combat = combat}), ["idle", "run", "light_one", "Hurt"]
		)
		var fighter := add_fighter(Vector2.ZERO, 0, [marker, tree])
		await frames(1)
		fighter.move_direction = Vector2.RIGHT
		run(0.2)
		expect_eq(shown(), "run")
		fighter.tap(L)
		arena.advance(0.16)
		expect_near(marker.position.x, 200.4, 0.01)
		fighter.take_hit(50.0, null)
		run(0.1)
		expect_eq(shown(), "Hurt")
		run(1.0)
		expect_eq(shown(), "run")


func test_a_blend_space_of_directions():
	flat = true
	var ways := {down = Vector2.UP, up = Vector2.DOWN, left = Vector2.LEFT, right = Vector2.RIGHT}
	var states := {}
	var clips := []
	for state in ["Idle", "Attack"]:
		states[state] = AnimationNodeBlendSpace2D.new()
		for way in ways:
			clips.append(state + way.capitalize())
			states[state].add_blend_point(_leaf(clips[-1]), ways[way])
	var fighter := add_fighter(Vector2.ZERO, 0, [_tree(_machine(states), clips), marker])
	await frames(1)
	fighter.facing = Vector2.UP
	run(0.2)
	expect_eq(shown(), "IdleUp")
	fighter.facing = Vector2.LEFT
	fighter.tap(L)
	arena.advance(0.16)
	expect_eq(shown(), "AttackLeft")
	expect_near(shown_at(), 0.4, 0.01)


func test_the_blow_lands_on_its_marker_during_a_crossfade():
	var states := {idle = "idle", run = "run", light_one = "light_one"}
	var tree := _tree(_machine(states, 0.5), states.keys())
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, tree])
	await frames(1)
	run(0.6)
	fighter.move_direction = Vector2.RIGHT
	run(0.1)
	fighter.tap(L)
	arena.advance(0.16)
	var playback: AnimationNodeStateMachinePlayback = tree.get("parameters/playback")
	expect_eq(playback.get_current_node(), &"light_one")
	expect_near(playback.get_current_play_position(), 0.4, 0.01)


func test_a_controller_that_travels_in_every_frame_gets_its_machine_back():
	var states := {idle = "idle", run = "run", strut = "strut", attack = "attack"}
	var tree := _tree(_machine(states, 0.0), states.keys())
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, tree])
	await frames(1)
	var playback: AnimationNodeStateMachinePlayback = tree.get("parameters/playback")
	var animate := func(): playback.travel(&"strut")
	walk(fighter, Vector2.RIGHT, 0.2, animate)
	await frames(3)
	fighter.tap(L)
	walk(fighter, Vector2.RIGHT, 0.2, animate)
	expect_eq(shown(), "attack")
	expect_near(shown_at(), 0.48, 0.03)
	walk(fighter, Vector2.RIGHT, 0.6, animate)
	await frames(3)
	expect_eq(shown(), "strut")


func test_a_tree_that_is_switched_on_takes_over_from_its_player():
	var player := player_of(["idle", "light_one"])
	player.name = "Player"
	var tree := AnimationTree.new()
	tree.tree_root = _machine({idle = "idle", light_one = "light_one"})
	tree.anim_player = ^"../Player"
	tree.active = false
	var fighter := add_fighter(Vector2.ZERO, 0, [marker, player, tree])
	run(0.1)
	tree.active = true
	await frames(1)
	run(0.1)
	fighter.tap(L)
	run(0.1)
	expect_eq(tree.get("parameters/playback").get_current_node(), &"light_one")
