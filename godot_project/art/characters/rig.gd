extends RefCounted
## A figure's bones, from its `bone NAME PARENT x y z` lines, and where they stand in one pose.
## A name that ends in * is a mirrored pair, _r and _l.

const Sheet := preload("sheet.gd")
const SIDES: Dictionary[String, float] = {"_r": 1.0, "_l": -1.0}

var parents: Dictionary[String, String] = {}
var offsets: Dictionary[String, Vector3] = {}
## Bones in the figure's space. One that is missing rides on its parent.
var posed: Dictionary[String, Transform3D] = {}


func _init(lines: PackedStringArray) -> void:
	for line: String in lines:
		var words := Sheet.words(line)
		if words[0] != "bone":
			continue
		for side: String in SIDES if words[1].ends_with("*") else {"_r": 1.0}:
			var bone := words[1].replace("*", side)
			parents[bone] = words[2].replace("*", side)
			offsets[bone] = Sheet.vector(words, 3) * Vector3(SIDES[side], 1, 1)


## Degrees of (pitch forward, turn right, tilt right) as a basis.
static func turned(degrees: Vector3) -> Basis:
	return Basis.from_euler(-degrees * PI / 180.0)


func index(bone: String) -> int:
	return parents.keys().find(bone)


func rest(bone: String) -> Vector3:
	return rest(parents[bone]) + offsets[bone] if parents.has(bone) else Vector3.ZERO


func at(bone: String) -> Transform3D:
	if posed.has(bone) or not parents.has(bone):
		return posed.get(bone, Transform3D.IDENTITY)
	return at(parents[bone]).translated_local(offsets[bone])


func local(bone: String) -> Transform3D:
	return at(parents[bone]).affine_inverse() * at(bone)


func aim(bone: String, basis: Basis) -> void:
	posed[bone] = Transform3D(basis, at(bone).origin)


func bend(bone: String, degrees: Vector3) -> void:
	if parents.has(bone):
		aim(bone, at(bone).basis * turned(degrees))


## Two-bone IK: brings `end` to `target`. When the limb lies along `along` its joint points to
## `pole`; the pole is carried round with the limb from there, so that the joint never flips.
## `joint_z` is the way that the joint points in the mesh: -1 for a knee, 1 for an elbow.
func reach(end: String, target: Vector3, along: Vector3, pole: Vector3, joint_z: float) -> void:
	var lower := parents[end]
	var upper := parents[lower]
	var root := at(upper).origin
	var first := offsets[lower].length()
	var second := offsets[end].length()
	var line := root.direction_to(target)
	var span := clampf(root.distance_to(target), 0.25 * first, (first + second) * 0.998)
	var out := (Quaternion(along.normalized(), line) * pole).slide(line).normalized()
	var run := (first * first - second * second + span * span) / (2.0 * span)
	var joint := root + line * run + out * sqrt(maxf(first * first - run * run, 0.0))
	var hinge := out.cross(line) * joint_z
	for part: Array in [[upper, root - joint], [lower, joint - root - line * span]]:
		var up: Vector3 = part[1].normalized()
		aim(part[0], Basis(hinge, up, hinge.cross(up)))


## Moves every posed bone, then lifts them until no bone is nearer the ground than its clearance.
func carry(by: Transform3D, clearances: Dictionary[String, float]) -> void:
	for bone: String in posed:
		posed[bone] = by * posed[bone]
	var lift := 0.0
	for bone: String in clearances:
		lift = maxf(lift, clearances[bone] - at(bone).origin.y)
	for bone: String in posed:
		posed[bone] = posed[bone].translated(Vector3.UP * lift)


func build_skeleton() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	for bone: String in parents:
		var id := skeleton.add_bone(bone)
		skeleton.set_bone_parent(id, index(parents[bone]))
		skeleton.set_bone_rest(id, Transform3D(Basis.IDENTITY, offsets[bone]))
	skeleton.reset_bone_poses()
	return skeleton
