class_name Speaker
extends Node
## Plays the sounds of this folder by name, through a fixed number of voices.

signal played(sound: StringName)

const PATH := "res://sound/%s.wav"
## A crowd that makes one sound at one moment is heard once.
const REPEAT_GAP := 0.05

@export var voices := 16
@export var bus := &"Effects"

var _players: Array[AudioStreamPlayer] = []
var _streams: Dictionary[StringName, AudioStream] = {}
var _last_played: Dictionary[StringName, float] = {}
var _clock := 0.0


## Nothing is heard without a device, and what still plays there at exit is reported as a leak.
static func has_device() -> bool:
	return AudioServer.get_driver_name() != "Dummy"


func _process(delta: float) -> void:
	_clock += delta


func has_sound(sound: StringName) -> bool:
	return _streams.has(sound) or ResourceLoader.exists(PATH % sound)


func play(sound: StringName, volume := 1.0, pitch := 1.0) -> void:
	if _clock - _last_played.get(sound, -INF) < REPEAT_GAP:
		return
	_last_played[sound] = _clock
	if not _streams.has(sound):
		_streams[sound] = load(PATH % sound)
	var player := _take_voice()
	player.stream = _streams[sound]
	player.volume_linear = volume
	player.pitch_scale = pitch
	if has_device():
		player.play()
	played.emit(sound)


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
