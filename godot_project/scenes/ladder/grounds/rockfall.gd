extends Node3D
## Drops a rock so that it lands as its hazard strikes.

const HEIGHT := 14.0
const FALL_SECONDS := 0.45
const SINK_SECONDS := 0.8


func _on_warned(seconds: float) -> void:
	var rock: Node3D = $Rock
	var fall := create_tween().set_ease(Tween.EASE_IN).set_trans(Tween.TRANS_QUAD)
	fall.tween_callback(rock.show).set_delay(maxf(seconds - FALL_SECONDS, 0.0))
	fall.tween_property(rock, ^"position:y", 0.0, FALL_SECONDS).from(HEIGHT)
	fall.tween_property(rock, ^"position:y", -2.0, SINK_SECONDS)
	fall.tween_callback(rock.hide)
