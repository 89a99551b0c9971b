extends AudioStreamPlayer
## Fades its loop in when the scene opens.

@export var fade_seconds := 2.0


func _ready() -> void:
	if Speaker.has_device():
		create_tween().tween_property(self, ^"volume_linear", volume_linear, fade_seconds).from(0.0)
		volume_linear = 0.0
		play()
