class_name FeedbackPool
extends Node
## Plays flourishes, caps their number, and keeps the spent ones for reuse.

## For a scene that has no particles or animation to go by.
const PLAIN_SECONDS := 1.0

var fight: FightFeedback
## Whether any scene has had particles or animations, whose speed must follow the fight's.
var has_animations := false

var _spent: Dictionary[PackedScene, Array] = {}
var _playing: Dictionary[PackedScene, Array] = {}
var _held: Dictionary[Variant, Flourish] = {}
var _held_counts: Dictionary[PackedScene, int] = {}
var _scenes: Dictionary[Flourish, PackedScene] = {}
var _refused: Array[PackedScene] = []


## Returns null for a scene that can't be shown.
func play(scene: PackedScene, at: Vector3, time: float) -> Flourish:
	var playing: Array = _playing.get_or_add(scene, [])
	if playing.size() >= fight.most_playing:
		_put_away(playing.pop_front())
	var flourish := _take(scene, at, time)
	if flourish:
		playing.append(flourish)
	return flourish


## Shows a flourish until `release(key)`. Returns null when there is no room for it.
func hold(key: Variant, scene: PackedScene, at: Vector3, time: float) -> Flourish:
	if _held.has(key) and _scenes[_held[key]] != scene:
		release(key)
	if scene and not _held.has(key) and _held_counts.get_or_add(scene, 0) < fight.most_held:
		var flourish := _take(scene, at, time)
		if flourish:
			_held[key] = flourish
			_held_counts[scene] += 1
	return _held.get(key)


func release(key: Variant) -> void:
	if _held.has(key):
		_held_counts[_scenes[_held[key]]] -= 1
		_put_away(_held[key])
		_held.erase(key)


## Releases those whose key is an array that starts with `holder`.
func release_all(holder: Object) -> void:
	for key: Variant in _held.keys():
		if key is Array and is_same(key[0], holder):
			release(key)


func advance(now: float, pace: float) -> void:
	for playing: Array in _playing.values():
		while not playing.is_empty() and now >= playing[0].started + playing[0].seconds:
			_put_away(playing.pop_front())
		for flourish: Flourish in playing:
			flourish.advance(now, pace)
	for flourish: Flourish in _held.values():
		flourish.advance(now, pace)


func _take(scene: PackedScene, at: Vector3, time: float) -> Flourish:
	var flourish: Flourish = _spent.get_or_add(scene, []).pop_back()
	# A scene that frees itself when it is done leaves an empty holder.
	if flourish and flourish.get_child_count() == 0 and flourish.scene_file_path.is_empty():
		_scenes.erase(flourish)
		flourish.queue_free()
		flourish = null
	if not flourish:
		flourish = _make(scene)
	if flourish:
		flourish.process_mode = PROCESS_MODE_INHERIT
		if fight.space.is_flat:
			flourish.set(
				&"z_index", fight.ground_z_index if flourish.on_ground else fight.air_z_index
			)
		flourish.restart(at, time, fight.flashes)
	return flourish


func _make(scene: PackedScene) -> Flourish:
	if scene in _refused:
		return null
	var made := scene.instantiate()
	if not (made is CanvasItem if fight.space.is_flat else made is Node3D):
		var wanted := "Node2D" if fight.space.is_flat else "Node3D"
		push_error(
			"%s can't show %s: its root must be a %s." % [fight.name, scene.resource_path, wanted]
		)
		_refused.append(scene)
		made.free()
		return null
	var root := made
	if made is not Flourish:
		root = Node2D.new() if fight.space.is_flat else Node3D.new()
		root.set_script(Flourish)
		root.add_child(made)
	var flourish: Flourish = root
	add_child(flourish)
	flourish.prepare(fight.space)
	has_animations = has_animations or flourish.is_animated()
	if root != made:
		flourish.seconds = flourish.measure() if flourish.measure() > 0.0 else PLAIN_SECONDS
	_scenes[flourish] = scene
	return flourish


func _put_away(flourish: Flourish) -> void:
	flourish.set(&"visible", false)
	flourish.process_mode = PROCESS_MODE_DISABLED
	_spent[_scenes[flourish]].append(flourish)
