class_name Speaker
extends FeedbackSpeaker
## Plays the game's sounds by name: its own, and those that ship with the fight's feedback.

const OWN := "res://sound/%s.wav"
const MUSIC := "res://sound/%s.ogg"
const SHIPPED := "res://addons/riposte_hud/feedback/sounds/%s.wav"


static func path_of(sound: StringName) -> String:
	if sound.begins_with("music_"):
		return MUSIC % sound
	return (SHIPPED if ResourceLoader.exists(SHIPPED % sound) else OWN) % sound


static func find(sound: StringName) -> AudioStream:
	return load(path_of(sound))


func play(sound: StringName, volume := 1.0, pitch := 1.0) -> void:
	play_stream(find(sound), volume, pitch)
