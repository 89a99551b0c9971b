extends RefCounted
## A pose as a few channels of three numbers. Poses blend by channel, not by bone, which is why
## swings travel in arcs, feet stay planted and a spin of 720 degrees turns twice.
## The heads of clips/poses.txt and clips/beasts.txt say what each channel means.

const Pose := preload("pose.gd")
const CHANNELS: PackedStringArray = [
	"hips",
	"body",
	"head",
	"whole",
	"shift",
	"left",
	"right",
	"hand",
	"blade",
	"off",
	"shield",
	"grip",
	"draw",
	"props",
	"cape",
	"pump",
	"fore",
	"hind",
	"tail",
	"ears",
	"jaw",
]
const STEP_HEIGHT := 0.09

var _channels: Dictionary[String, Vector3] = {}


func of(channel: String) -> Vector3:
	return _channels.get(channel, Vector3.ZERO)


func put(channel: String, value: Vector3) -> void:
	_channels[channel] = value


func add(channel: String, value: Vector3) -> void:
	put(channel, of(channel) + value)


func copy() -> Pose:
	return toward(self, 0.0)


func toward(other: Pose, weight: float) -> Pose:
	var between := Pose.new()
	for channel: String in CHANNELS:
		between.put(channel, of(channel).lerp(other.of(channel), weight))
	return between


## Like `toward`, but a foot that changes its place on the ground is lifted there.
func step_toward(other: Pose, weight: float) -> Pose:
	var between := toward(other, weight)
	for foot: String in ["left", "right"]:
		if of(foot).y == 0.0 and other.of(foot).y == 0.0:
			var stride := smoothstep(0.12, 0.5, of(foot).distance_to(other.of(foot)))
			between.add(foot, Vector3.UP * STEP_HEIGHT * stride * sin(weight * PI))
	return between


## The largest change of any angle, in degrees.
func degrees_to(other: Pose) -> float:
	var most := 0.0
	for channel: String in CHANNELS:
		most = maxf(most, of(channel).distance_to(other.of(channel)))
	return most
