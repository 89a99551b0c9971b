class_name WildsScore
extends Node
## Plays each region's music, and fades over to the battle's while foes are after the hero.

const FADE_SECONDS := 1.5

@export var battle: AudioStream
@export var volume_db := -9.0

## What is playing, or would be if there were a sound device.
var current: AudioStream

var _player: AudioStreamPlayer

@onready var _wilds := Wilds.of(self)


func choose() -> void:
	if _wilds.region == null:
		return
	var wanted := _wilds.region.music if _wilds.get_pursuers().is_empty() else battle
	if wanted != current:
		current = wanted
		if Speaker.has_device():
			_fade_over()


func _fade_over() -> void:
	if _player != null:
		var fading := _player.create_tween()
		fading.tween_property(_player, ^"volume_linear", 0.0, FADE_SECONDS)
		fading.tween_callback(_player.queue_free)
	_player = AudioStreamPlayer.new()
	_player.stream = current
	_player.bus = &"Music"
	_player.volume_linear = 0.0
	_player.autoplay = true
	add_child(_player)
	var volume := db_to_linear(volume_db)
	_player.create_tween().tween_property(_player, ^"volume_linear", volume, FADE_SECONDS)
