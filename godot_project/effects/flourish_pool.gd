class_name FlourishPool
extends Node3D
## Plays flourishes, caps their number, and keeps the spent ones for reuse.

## How many of one scene play at once. One more takes the place of the oldest.
@export var most_playing := 10
## How many of one scene are held at once. One more is not shown.
@export var most_held := 48

var flashes := true

var _spent: Dictionary[String, Array] = {}
var _playing: Dictionary[String, Array] = {}
var _held: Dictionary[Variant, Flourish] = {}
var _held_counts: Dictionary[String, int] = {}


func play(scene: PackedScene, at: Vector3, time: float) -> Flourish:
	var playing: Array = _playing.get_or_add(scene.resource_path, [])
	if playing.size() >= most_playing:
		_put_away(playing.pop_front())
	playing.append(_take(scene, at, time))
	return playing.back()


## Shows a flourish until `release(key)`. Returns null when there is no room for it.
func hold(key: Variant, scene: PackedScene, at: Vector3, time: float) -> Flourish:
	if not _held.has(key) and _held_counts.get_or_add(scene.resource_path, 0) < most_held:
		_held[key] = _take(scene, at, time)
		_held_counts[scene.resource_path] += 1
	return _held.get(key)


func release(key: Variant) -> void:
	if _held.has(key):
		_held_counts[_held[key].scene_file_path] -= 1
		_put_away(_held[key])
		_held.erase(key)


func advance(now: float) -> void:
	for playing: Array in _playing.values():
		while not playing.is_empty() and now >= playing[0].started + playing[0].seconds:
			_put_away(playing.pop_front())
		for flourish: Flourish in playing:
			flourish.advance(now)
	for flourish: Flourish in _held.values():
		flourish.advance(now)


func _take(scene: PackedScene, at: Vector3, time: float) -> Flourish:
	var flourish: Flourish = _spent.get_or_add(scene.resource_path, []).pop_back()
	if not flourish:
		flourish = scene.instantiate()
		add_child(flourish)
	flourish.restart(at, time, flashes)
	return flourish


func _put_away(flourish: Flourish) -> void:
	flourish.hide()
	_spent[flourish.scene_file_path].append(flourish)
