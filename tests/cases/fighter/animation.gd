extends FightCase
## A fighter driving an AnimationPlayer or an AnimationTree. Each clip moves a marker's x from its
## own start by its own time, so x tells which clip is showing and where.

const STARTS := {"idle": 100, "light_one": 200, "heavy": 300, "bandit_slash": 400, "dodge": 500}

var _marker: Node2D


func _clip(start: float, marked: bool) -> Animation:
	var clip := Animation.new()
	clip.length = 6.0
	clip.add_track(Animation.TYPE_VALUE)
	clip.track_set_path(0, "Marker:position")
	clip.track_insert_key(0, 0.0, Vector2(start, 0))
	clip.track_insert_key(0, 6.0, Vector2(start + 6.0, 0))
	if marked:
		clip.add_marker(&"active", 1.0)
		clip.add_marker(&"recovery", 4.0)
	return clip


func _rig(as_tree: bool) -> Array:
	_marker = Node2D.new()
	_marker.name = "Marker"
	var mixer = AnimationTree.new() if as_tree else AnimationPlayer.new()
	var library := AnimationLibrary.new()
	var machine := AnimationNodeStateMachine.new()
	for clip in STARTS:
		library.add_animation(clip, _clip(STARTS[clip], clip != "heavy"))
		var state := AnimationNodeAnimation.new()
		state.animation = clip
		machine.add_node(clip, state)
	mixer.add_animation_library(&"", library)
	if as_tree:
		mixer.tree_root = machine
	return [_marker, mixer]


func _expect_after(duration: float, x: float):
	arena.advance(duration)
	expect_near(_marker.position.x, x, 0.02)


func test_each_part_of_a_clip_is_stretched_to_the_move():
	for as_tree in [false, true]:
		var player := add_fighter(Vector2.ZERO, 0, _rig(as_tree))
		await frames(1)
		for again in 2:
			player.tap(L)
			_expect_after(0.08, 200.5)
			_expect_after(0.13, 202.5)
			_expect_after(0.2, 205.0)
			run(1.0)
			expect_near(_marker.position.x, 100.85, 0.05)
		player.tap(H)
		_expect_after(0.42, 303.0)
		player.tap(D)
		_expect_after(0.225, 503.0)


func test_hit_stop_holds_the_clip():
	var player := add_fighter(Vector2.ZERO, 0, _rig(false))
	add_dummy(Vector2(1.5, 0))
	player.tap(L)
	_expect_after(0.16, 201.0)
	_expect_after(0.05, 201.0)
	_expect_after(0.05, 202.5)


func test_a_telegraphs_clip_follows_the_difficulty():
	add_dummy(Vector2.ZERO, 0)
	var brain := add_enemy(&"bandit", Vector2(-1.5, 0), _rig(false))
	brain.order_attack(&"slash")
	_expect_after(0.35, 400.5)
	arena.telegraph_scale = 2.0
	_expect_after(0.35, 400.75)


func test_a_weapons_library_and_a_combos_own_clip_come_first():
	var rig := _rig(false)
	var library := AnimationLibrary.new()
	library.add_animation(&"light_one", _clip(600, true))
	library.add_animation(&"flourish", _clip(700, true))
	rig[1].add_animation_library(&"sword", library)
	var player := add_fighter(Vector2.ZERO, 0, rig + [ComboBook.new(), ComboTracker.new()])
	var combo := 'id: "c", name: "C", style: "sword", keys: "L H", finisher: "heavy", clip: "flourish"'
	player.tracker.book.catalog_path = write_file("clip.ron", "(combos: [(%s)])" % combo)
	player.tap(L)
	_expect_after(0.41, 605.0)
	player.tap(H)
	_expect_after(0.3, 701.0)


func test_it_gives_the_player_back_when_told_not_to_drive():
	var rig := _rig(false)
	var player := add_fighter(Vector2.ZERO, 0, rig)
	player.drives_animation = false
	player.tap(L)
	_expect_after(0.1, 0.0)
	expect_eq(rig[1].callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)
