extends FightCase
## Rigs whose clips each move a marker's x from 100 times their place in the list, at 1 a second.

var marker: Node2D
var _names: Array


func library_of(names: Array, length := 1.0, loops := false) -> AnimationLibrary:
	_names = names
	marker = Node2D.new()
	marker.name = "Marker"
	var library := AnimationLibrary.new()
	for index in names.size():
		var clip := Animation.new()
		clip.length = length
		clip.loop_mode = Animation.LOOP_LINEAR if loops else Animation.LOOP_NONE
		clip.add_track(Animation.TYPE_VALUE)
		clip.track_set_path(0, "Marker:position")
		clip.track_insert_key(0, 0.0, Vector2(100 * index, 0))
		clip.track_insert_key(0, length, Vector2(100 * index + length, 0))
		clip.add_marker(&"active", 0.4 * length)
		clip.add_marker(&"recovery", 0.6 * length)
		library.add_animation(names[index], clip)
	return library


func player_of(names: Array, library_name := &"", loops := false) -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.add_animation_library(library_name, library_of(names, 1.0, loops))
	return player


func shown() -> String:
	return _names[floori((marker.position.x + 0.001) / 100.0)]


func shown_at() -> float:
	return fposmod(marker.position.x + 0.001, 100.0) - 0.001


## Like `run`, with a controller that walks this way.
func walk(fighter: BattleFighter, way: Vector2, duration: float, each_frame := Callable()):
	for step in roundi(duration / STEP):
		arena.advance(STEP)
		fighter.adjust_velocity(point(way * 5.0))
		if each_frame:
			each_frame.call()
