class_name FeedbackMoment
extends RefCounted
## Where, and to whom, a [FeedbackCue] happens.

var cue: FeedbackCue
## Whom it happens to, and who else takes part. Either may be null.
var fighter: BattleFighter
var other: BattleFighter
## In metres, as [FeedbackSpace] has it. INF is everywhere: it has no scene, and is heard in full.
var at := Vector3.INF
## Along the ground. Zero leaves the scene unturned.
var direction := Vector2.ZERO
## In metres, for a cue that fits its radius.
var radius := 0.0
var pitch := 1.0
## False plays all of the cue but its scene.
var is_seen := true


func _init(subject: BattleFighter = null, place := Vector3.INF, way := Vector2.ZERO) -> void:
	fighter = subject
	at = place
	direction = way
