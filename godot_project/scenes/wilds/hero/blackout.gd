extends ColorRect
## Darkens the screen while the hero lies fallen, and clears it when they wake.

const LINGER_SECONDS := 0.7
const FADE_SECONDS := 0.7

var _fade: Tween


func fall() -> void:
	_fade_to(1.0).set_delay(LINGER_SECONDS)


func wake() -> void:
	_fade_to(0.0)
	_fade.tween_callback(hide)


func _fade_to(alpha: float) -> PropertyTweener:
	if _fade != null:
		_fade.kill()
	show()
	_fade = create_tween()
	return _fade.tween_property(self, ^"modulate:a", alpha, FADE_SECONDS)
