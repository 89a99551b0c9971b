class_name Banner
extends Label
## Announces a turn in the fight across the screen, for a moment.

const FADE_SECONDS := 0.3
const SECONDS := 1.8

var _fade: Tween


func announce(words: String) -> void:
	if _fade != null:
		_fade.kill()
	text = words
	_fade = create_tween()
	_fade.tween_property(self, ^"modulate:a", 1.0, FADE_SECONDS).from(0.0)
	_fade.tween_property(self, ^"modulate:a", 0.0, FADE_SECONDS).set_delay(SECONDS)


func _on_wave_started(wave: Wave) -> void:
	announce(tr(wave.title))


func _on_wave_cleared(_wave: Wave) -> void:
	announce(tr("Wave cleared"))
