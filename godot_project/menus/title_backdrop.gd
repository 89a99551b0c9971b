extends Node3D
## The hero at ease in the village, under a camera that drifts.

const DRIFT_METRES := 0.25
const DRIFT_SECONDS := 24.0

var _seconds := 0.0


func _ready() -> void:
	show_weapon($Hero.weapon)


func _process(delta: float) -> void:
	_seconds += delta
	$Camera.position.x = sin(_seconds * TAU / DRIFT_SECONDS) * DRIFT_METRES


func show_weapon(id: StringName) -> void:
	$Hero.show_weapon(id)
	$Hero/AnimationPlayer.play("%s/idle" % $Hero.weapon)
