@tool
extends FeedbackPart
## Plays each cue's sound, more quietly the farther it is from a player.

## Sounds start to fade at the first of these metres, and are gone at the second.
@export var earshot := Vector2(6.0, 26.0)
## A factor on every sound's loudness.
@export_range(0.0, 2.0) var volume := 1.0

## Its own dice, so that a game's seeded ones roll the same with the sound on or off.
var _dice := RandomNumberGenerator.new()


func begin() -> void:
	fight.cued.connect(_on_cued)


func _get_configuration_warnings() -> PackedStringArray:
	return (
		super()
		if has_node(^"Speaker")
		else PackedStringArray(["It needs a FeedbackSpeaker named Speaker."])
	)


func _on_cued(moment: FeedbackMoment) -> void:
	var cue := moment.cue
	if not cue.sound or not has_node(^"Speaker"):
		return
	var loudness := cue.volume * volume
	if not fight.is_player(moment.fighter) and not fight.is_player(moment.other):
		loudness *= cue.others_volume
	if moment.at.is_finite():
		loudness *= 1.0 - smoothstep(earshot.x, earshot.y, fight.distance_to(moment.at))
	if loudness > 0.0:
		var pitch := moment.pitch * (1.0 + _dice.randf_range(-cue.pitch_range, cue.pitch_range))
		$Speaker.play_stream(cue.sound, loudness, pitch)
