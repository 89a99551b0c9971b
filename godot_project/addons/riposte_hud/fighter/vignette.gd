extends HudPart
## Reddens the screen's edges at low health.

const PULSES_PER_SECOND := 1.1

## The share of health at which the red sets in.
@export_range(0.05, 1.0) var threshold := 0.35

var _seconds := 0.0


func _update(delta: float) -> void:
	_seconds += delta
	var share := fighter.health / fighter.max_health
	var strength := lerpf(1.0, 0.45, share / threshold) if share < threshold else 0.0
	if flashes:
		strength *= 0.85 + 0.15 * sin(_seconds * TAU * PULSES_PER_SECOND)
	modulate.a = move_toward(modulate.a, strength, delta * 3.0)
	visible = modulate.a > 0.0
