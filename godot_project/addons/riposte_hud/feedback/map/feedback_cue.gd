@tool
class_name FeedbackCue
extends Resource
## What is seen, heard and felt when one thing happens in a fight.

enum Place { AUTO, FEET, CHEST, HEAD }

const FIELDS: Array[StringName] = [
	&"scene_2d",
	&"scene_3d",
	&"place",
	&"follows",
	&"fits_radius",
	&"flash",
	&"sound",
	&"volume",
	&"others_volume",
	&"pitch_range",
	&"shake",
	&"rumble",
	&"felt_by_all",
]

## Whether what is left at its default comes from the built-in cue, or from a more general one.
## Turn it off, and leave the rest empty, to show nothing.
@export var inherits := true

@export_group("Seen")
## Any 2D scene. It faces +X.
@export var scene_2d: PackedScene
## Any 3D scene. It faces -Z.
@export var scene_3d: PackedScene
## Where on the fighter the scene appears. Auto is where the event happened.
@export var place := Place.AUTO
## Whether the scene moves with the fighter.
@export var follows := false
## Whether the scene, made one metre in radius, is scaled to that of the effect or the projectile.
@export var fits_radius := false
## The colour that covers the fighter for a moment. Alpha is the strength.
@export var flash := Color(0, 0, 0, 0)

@export_group("Heard")
## It fades with the distance from the nearest player.
@export var sound: AudioStream
## A factor on the sound's loudness.
@export_range(0.0, 2.0) var volume := 1.0
## A factor on the volume when no player takes part.
@export_range(0.0, 1.0) var others_volume := 1.0
## How far the pitch may differ each time, either way.
@export_range(0.0, 0.5) var pitch_range := 0.05

@export_group("Felt")
## How hard the camera shakes.
@export_range(0.0, 1.0) var shake := 0.0
## How hard the pad rumbles.
@export_range(0.0, 1.0) var rumble := 0.0
## Whether players who take no part feel it too.
@export var felt_by_all := false

var _layered: Dictionary[int, FeedbackCue] = {}


## `top`, with what it leaves unset taken from `under`. Either may be null.
static func layer(top: FeedbackCue, under: FeedbackCue) -> FeedbackCue:
	if not top or not under or not top.inherits or top == under:
		return top if top else under
	var id := under.get_instance_id()
	if not top._layered.has(id):
		var blank := FeedbackCue.new()
		var both := FeedbackCue.new()
		both.inherits = under.inherits
		for field in FIELDS:
			both.set(field, (under if top.get(field) == blank.get(field) else top).get(field))
		top._layered[id] = both
	return top._layered[id]
