class_name Playthrough
extends Node
## Has a bot play the scene that is its parent to an outcome: won, lost or timeout.

signal ended

## While it hurries.
const STEPS_PER_SECOND := 30
const STEPS_PER_FRAME := 8

var outcome := &""
var prints := true
## Whether `_hurry` does anything. By default, when nobody can watch.
var hurries := DisplayServer.get_name() == "headless"

var _options: LaunchOptions
var _usual_steps := 0


func _init(options: LaunchOptions) -> void:
	_options = options


func _exit_tree() -> void:
	_stop_hurrying()


## Override: the last line but one of a run.
func describe_fight() -> String:
	return ""


## The last line of a run.
func describe_outcome() -> String:
	return "scene=%s outcome=%s seconds=%.1f" % [_options.scene, outcome, _get_seconds()]


# Override: game time so far.
func _get_seconds() -> float:
	return 0.0


## Takes fewer steps, and many to a frame.
func _hurry() -> void:
	if hurries:
		_usual_steps = Engine.physics_ticks_per_second
		Engine.physics_ticks_per_second = _usual_steps * STEPS_PER_FRAME
		Engine.time_scale = float(Engine.physics_ticks_per_second) / STEPS_PER_SECOND


func _stop_hurrying() -> void:
	if _usual_steps > 0:
		Engine.physics_ticks_per_second = _usual_steps
		Engine.time_scale = 1.0
		_usual_steps = 0


func _say(text: String) -> void:
	if prints:
		print("%6.1f  %s" % [_get_seconds(), text])


func _end(how: StringName) -> void:
	if outcome.is_empty():
		outcome = how
		process_mode = PROCESS_MODE_DISABLED
		_stop_hurrying()
		ended.emit()
