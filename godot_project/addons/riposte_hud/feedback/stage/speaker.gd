class_name FeedbackSpeaker
extends Node
## Plays sounds through a fixed number of voices.

## `sound` is the name of the stream's file, without its extension.
signal played(sound: StringName)

## A crowd that makes one sound at one moment is heard once.
const REPEAT_GAP := 0.05

## How many sounds play at once. One more takes the place of the oldest.
@export_range(1, 64) var voices := 16
## The audio bus. A project that has none of this name uses Master.
@export var bus := &"Effects"

var _players: Array[AudioStreamPlayer] = []
var _last_played: Dictionary[AudioStream, float] = {}
var _clock := 0.0


## Nothing is heard without a device, and what still plays there at exit is reported as a leak.
static func has_device() -> bool:
	return AudioServer.get_driver_name() != "Dummy"


func _process(delta: float) -> void:
	_clock += delta


func play_stream(stream: AudioStream, volume := 1.0, pitch := 1.0) -> void:
	if _clock - _last_played.get(stream, -INF) < REPEAT_GAP:
		return
	_last_played[stream] = _clock
	var player := _take_voice()
	player.stream = stream
	player.volume_linear = volume
	player.pitch_scale = pitch
	if has_device():
		player.play()
	played.emit(StringName(stream.resource_path.get_file().get_basename()))


## An idle voice if there is one, and otherwise the one that started longest ago.
func _take_voice() -> AudioStreamPlayer:
	var idle := _players.find_custom(func(each: AudioStreamPlayer) -> bool: return not each.playing)
	var player: AudioStreamPlayer
	if idle < 0 and _players.size() < voices:
		player = AudioStreamPlayer.new()
		player.bus = bus
		add_child(player)
	else:
		player = _players.pop_at(maxi(idle, 0))
	_players.append(player)
	return player
