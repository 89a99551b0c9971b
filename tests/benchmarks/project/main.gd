extends Node
## Prints the engine's figures for `cargo xtask bench`, which names the rows that it wants.

const Crowd := preload("res://crowd.gd")
const ScriptedCrowd := preload("res://scripted_crowd.gd")
const Horde := preload("res://horde.gd")
const ScriptedHorde := preload("res://scripted_horde.gd")
const Sliders := preload("res://sliders.gd")
const Walls := preload("res://walls.gd")
const Level := preload("res://level.gd")

const WARM_UP := 300
const ROUNDS := 11
## A whole number of the brains' own rounds, and an even one.
const STEPS := 24

var _is_sound := true


func _ready() -> void:
	var rows := OS.get_cmdline_user_args()
	if "crowd" in rows:
		await _crowds(500)
		await _crowds(10_000)
	if "bodies" in rows:
		await _bodies(500)
	if "walls" in rows:
		await _hordes()
	if "alone" in rows:
		await _alone(500)
	if "level" in rows:
		await _levels()
	get_tree().quit(0 if _is_sound else 1)


func _crowds(count: int) -> void:
	var crowd := Crowd.new(count, false)
	var scripted := ScriptedCrowd.new(count, 1)
	var thrifty := ScriptedCrowd.new(count, 6)
	for node: Node in [crowd, scripted, thrifty]:
		add_child(node)
	for step: int in WARM_UP:
		crowd.step()
		scripted.step()
		thrifty.step()
	var work: Dictionary[String, Callable] = {
		"crowd": crowd.step,
		"floor": crowd.nudge,
		"script": scripted.step,
		"thrifty": thrifty.step,
	}
	await _race(work, count)
	_judge("crowd of %d" % count, crowd)
	_judge("GDScript crowd of %d" % count, scripted)
	_judge("GDScript crowd of %d, keeping apart in rotation" % count, thrifty)


## For comparing one program with another.
func _alone(count: int) -> void:
	var crowd := Crowd.new(count, false)
	add_child(crowd)
	for step: int in WARM_UP:
		crowd.step()
	var program := "editor" if OS.has_feature("editor") else "export"
	await _race({program: crowd.step}, count)
	_judge("crowd of %d in the %s" % [count, program], crowd)


func _bodies(count: int) -> void:
	var crowd := Crowd.new(count, true)
	var sliders := Sliders.new(count)
	sliders.position.y = 100.0
	add_child(crowd)
	add_child(sliders)
	for step: int in WARM_UP:
		await get_tree().physics_frame
		crowd.step()
		sliders.step()
	await _race({"bodies": crowd.step, "sliding": sliders.step}, count)
	_judge("crowd of %d CharacterBody3D" % count, crowd)
	_judge("%d CharacterBody3D that only slide" % count, sliders)


## All are in one level, which is big enough for the biggest.
func _hordes() -> void:
	var hordes: Array[Horde] = [Horde.new(1000), Horde.new(5000), Horde.new(10_000)]
	var scripted := ScriptedHorde.new(5000)
	var walls := Walls.new(hordes[2].home_of(hordes[2].groups - 1).x)
	add_child(walls)
	while not NavigationServer3D.map_get_closest_point(
		walls.get_world_3d().navigation_map, Vector3.ONE
	):
		await get_tree().physics_frame
	for node: Node in hordes + [scripted]:
		add_child(node)
	for step: int in WARM_UP:
		await get_tree().physics_frame
		for horde: Horde in hordes:
			horde.step()
		scripted.step()
	for round_number: int in ROUNDS:
		for horde: Horde in hordes:
			await _time("horde", horde.step, horde.count)
		await _time("moving", hordes[1].nudge, 5000)
		await _time("agents", scripted.step, 5000)
	for horde: Horde in hordes:
		_judge("crowd of %d among walls" % horde.count, horde)
	_judge("GDScript crowd of 5000 with agents", scripted)
	walls.free()


func _levels() -> void:
	var level := Level.new()
	add_child(level)
	for round_number: int in ROUNDS:
		for count: int in [1000, 10_000]:
			print("sample props_%d %f" % [count, await level.free_props(count)])
			print("sample pickups_%d %f" % [count, await level.idle_pickups(count, STEPS)])
	level.free()


## The contestants take turns, so that a noisy moment falls on all. Each call has a frame to itself.
func _race(work: Dictionary[String, Callable], size: int) -> void:
	for round_number: int in ROUNDS:
		for contestant: String in work:
			await _time(contestant, work[contestant], size)


func _time(contestant: String, work: Callable, size: int) -> void:
	var micros := 0
	# The first two only win the caches back.
	for step: int in range(-2, STEPS):
		await get_tree().physics_frame
		var began := Time.get_ticks_usec()
		work.call()
		micros += Time.get_ticks_usec() - began if step >= 0 else 0
	print("sample %s_%d %f" % [contestant, size, micros * 1000.0 / (STEPS * size)])


func _judge(title: String, contestant: Node) -> void:
	print("note %s: %s" % [title, contestant.describe()])
	if not contestant.is_lively():
		printerr("ERROR: too quiet to measure: the %s" % title)
		_is_sound = false
	contestant.free()
