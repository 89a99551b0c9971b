class_name FeedbackClock
extends RefCounted
## An arena's time as it is shown: it stops and slows with the fight, but never jumps.

var _arena: BattleArena
var _before := 0.0
var _after := 0.0
var _latest := 0.0
var _jumped := 0.0


func _init(arena: BattleArena) -> void:
	_arena = arena
	_jumped = arena.get_time()
	arena.restored.connect(_on_restored)


func note_step() -> void:
	_before = _after
	_after = get_time()


func get_time() -> float:
	_latest = _arena.get_time() - _jumped
	return _latest


## Between the last two physics steps, as interpolated bodies are.
func get_smooth_time() -> float:
	if get_time() != _after:
		return _latest
	return lerpf(_before, _after, Engine.get_physics_interpolation_fraction())


## The fight's seconds in one of the engine's.
func get_pace() -> float:
	return 0.0 if _arena.paused or _arena.is_waiting() else _arena.time_scale


func _on_restored() -> void:
	_jumped = _arena.get_time() - _latest
