extends RefCounted
## Stands a four-legged rig in a pose, or one with no legs at all. Distances are in hip heights,
## so that one clip fits a rabbit and a wolf.

const Rig := preload("rig.gd")
const Pose := preload("pose.gd")

var _rig: Rig


func _init(rig: Rig) -> void:
	_rig = rig


## Lays one moment of a gallop over the pose. `phase` is in radians.
func stride(pose: Pose, phase: float) -> void:
	pose.add("fore", _footfall(phase))
	pose.add("hind", _footfall(phase + 2.6))
	pose.add("right", _footfall(phase + 0.7) - _footfall(phase))
	pose.add("hips", Vector3(0, -0.06 + pose.of("pump").x * (1.0 - sin(phase + 1.0)), 0))
	pose.add("body", Vector3(9.0 * sin(phase), 0, 0))
	pose.add("head", Vector3(-7.0 * sin(phase), 0, 0))
	pose.add("tail", Vector3(14.0 * cos(phase), 0, 0))
	pose.add("ears", Vector3(10.0 * cos(phase), 0, 0))


func stand(pose: Pose) -> void:
	_rig.posed.clear()
	var size := _rig.rest("hips").y
	var centre := _rig.rest("hips") + pose.of("hips") * size
	_rig.posed["hips"] = Transform3D(Rig.turned(pose.of("body")), centre)
	for part: String in ["head", "jaw", "ears", "tail"]:
		_rig.bend(part, pose.of(part))
	var clearances: Dictionary[String, float] = {"hips": size * 0.42}
	for pair: String in ["fore", "hind"]:
		for side: String in Rig.SIDES:
			var paw := pair + "_paw" + side
			if not _rig.parents.has(paw):
				continue
			var step := pose.of(pair) * Vector3(Rig.SIDES[side], 1, 1)
			if paw == "fore_paw_r":
				step += pose.of("right")
			clearances[paw] = size * 0.07
			_place_leg(paw, step * size, clearances[paw], -1.0 if pair == "fore" else 1.0)
	var whole := Rig.turned(pose.of("whole"))
	_rig.carry(Transform3D(whole, centre - whole * centre + pose.of("shift") * size), clearances)


func _place_leg(paw: String, step: Vector3, ankle: float, knee: float) -> void:
	var place := _rig.rest(paw)
	place.y = ankle
	_rig.reach(paw, place + step, Vector3.DOWN, Vector3.BACK * knee, knee)
	var loose := _rig.at(paw).basis.orthonormalized()
	_rig.aim(paw, Basis.IDENTITY.slerp(loose, smoothstep(0.0, ankle * 4.0, step.y)))


func _footfall(phase: float) -> Vector3:
	return Vector3(0, maxf(0.0, 0.08 - 0.26 * sin(phase)), -0.42 * cos(phase))
