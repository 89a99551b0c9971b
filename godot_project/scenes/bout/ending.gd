class_name Ending
extends RefCounted
## What comes between the last blow of a fight and its result: slow motion, and then a fanfare.

## The last blow plays out at this speed, for so many real seconds.
const LAST_BLOW_SPEED := 0.3
const LAST_BLOW_SECONDS := 0.9


## The tween finishes `aftermath` seconds after the fanfare begins.
static func play(
	arena: BattleArena, music: AudioStreamPlayer, speaker: Speaker, won: bool, aftermath: float
) -> Tween:
	arena.time_scale = LAST_BLOW_SPEED
	var ending := arena.create_tween()
	ending.tween_property(music, ^"volume_linear", 0.0, LAST_BLOW_SECONDS)
	ending.tween_callback(arena.set.bind(&"time_scale", 1.0))
	ending.tween_callback(speaker.play.bind(&"victory" if won else &"defeat"))
	ending.tween_interval(aftermath)
	return ending
