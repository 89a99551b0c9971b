extends RefCounted
## Stands a two-legged rig in a pose: feet planted, hands on the weapon, the weapon above ground.

const Rig := preload("rig.gd")
const Pose := preload("pose.gd")
const ANKLE := 0.1
const LEG := 0.755
const ARM := 0.6
const FULL_DRAW := 0.5
## The camera looks down, so faces are tipped up to meet it.
const CHIN_UP := Vector3(-9, 0, 0)
const FEET: Dictionary[String, String] = {"_r": "right", "_l": "left"}
const CLEARANCES: Dictionary[String, float] = {
	"hips": 0.17,
	"chest": 0.2,
	"head": 0.24,
	"foot_r": ANKLE,
	"foot_l": ANKLE,
	"shin_r": 0.08,
	"shin_l": 0.08,
}

var weapon_length := 0.0
var _rig: Rig


func _init(rig: Rig) -> void:
	_rig = rig


## Lays one moment of a run over the pose. `phase` is in radians.
func stride(pose: Pose, phase: float) -> void:
	for side: String in FEET:
		var sign_x := Rig.SIDES[side]
		var swing := cos(phase) * sign_x
		var lift := maxf(0.0, 0.1 - sin(phase) * sign_x * 0.27 - swing * 0.13)
		pose.put(FEET[side], Vector3(0.12 * sign_x, lift, 0.03 - 0.46 * swing))
		var pump := pose.of("pump")[0 if side == "_r" else 1]
		pose.add("hand" if side == "_r" else "off", Vector3(0, -swing * pump, 0))
	pose.put("hips", Vector3(0, -0.09 + 0.04 * cos(2.0 * phase + 0.6), 0))
	pose.add("body", Vector3(0, 13.0 * cos(phase), 2.0 * sin(phase)))
	pose.add("blade", Vector3(0, 5.0 * sin(2.0 * phase), 0))
	pose.put("cape", Vector3(48.0 + 10.0 * sin(2.0 * phase), 0, 8.0 * cos(phase)))


func stand(pose: Pose) -> void:
	_rig.posed.clear()
	_place_trunk(pose)
	for side: String in FEET:
		_place_leg(side, pose.of(FEET[side]))
	var whole := Rig.turned(pose.of("whole"))
	var pivot := _rig.at("chest").origin
	_rig.carry(Transform3D(whole, pivot - whole * pivot + pose.of("shift")), CLEARANCES)
	_place_arms(pose, whole)
	_show("arrow", pose.of("draw").y > 0.2)
	_show("horn", pose.of("props").x > 0.5)
	_show("bomb", pose.of("props").y > 0.5)


func _show(prop: String, shown: bool) -> void:
	if _rig.parents.has(prop):
		_rig.aim(prop, _rig.at(prop).basis * (1.0 if shown else 0.01))


func _place_trunk(pose: Pose) -> void:
	var body := pose.of("body")
	var hips := Transform3D(Rig.turned(body * 0.45), _rig.rest("hips") + pose.of("hips"))
	# The hips sink until every planted foot reaches the ground.
	for side: String in FEET:
		var foot := pose.of(FEET[side])
		var gap := hips * _rig.offsets["thigh" + side] - foot - Vector3.UP * ANKLE
		var highest := sqrt(maxf(LEG * LEG - gap.x * gap.x - gap.z * gap.z, 0.09))
		hips.origin.y -= maxf(gap.y - highest, 0.0) * (1.0 - smoothstep(0.0, 0.15, foot.y))
	_rig.posed["hips"] = hips
	_rig.aim("chest", Basis(Vector3.LEFT, deg_to_rad(body.x)) * Rig.turned(body * Vector3(0, 1, 1)))
	_rig.aim("head", Rig.turned(body * 0.25 + pose.of("head") + CHIN_UP))
	var cape := pose.of("cape")
	var hang := Vector3(minf(body.x * 0.9, 0.0) - maxf(cape.x - body.x * 0.6, 0.0), 0, cape.z)
	_rig.bend("cape", hang * Vector3(-1, 1, 1))


func _place_leg(side: String, foot: Vector3) -> void:
	var facing := _rig.at("hips").basis.get_euler().y * 0.7 - Rig.SIDES[side] * 0.22
	var flat := Basis(Vector3.UP, facing)
	_rig.reach("foot" + side, foot + Vector3.UP * ANKLE, Vector3.DOWN, -flat.z, -1.0)
	var loose := _rig.at("shin" + side).basis.orthonormalized()
	_rig.aim("foot" + side, flat.slerp(loose, smoothstep(0.03, 0.3, foot.y)))


func _place_arms(pose: Pose, whole: Basis) -> void:
	var hand := _hand_place("_r", pose.of("hand"), whole)
	var off := _hand_place("_l", pose.of("off"), whole)
	var blade := _above_ground(whole * _pointing(pose.of("blade")), hand.y)
	var shield := whole * _pointing(pose.of("shield"))
	var grip := pose.of("grip")
	var held := clampf(grip.x, 0.0, 1.0)
	# Both hands must reach the haft, so it is drawn toward whichever shoulder falls short.
	for attempt: int in 6:
		var on_haft := hand - blade.z * grip.y
		hand = _within_reach("_r", hand + (_within_reach("_l", on_haft) - on_haft) * held)
	_place_arm("_l", off.lerp(hand - blade.z * grip.y, held), shield.slerp(blade, held))
	var draw := pose.of("draw").clampf(0.0, 1.05)
	if _rig.parents.has("string"):
		_rig.posed["string"] = _rig.at("string").translated_local(Vector3.BACK * FULL_DRAW * draw.y)
		hand = hand.lerp(_rig.at("string").origin, draw.x)
	_place_arm("_r", hand, blade)


func _place_arm(side: String, target: Vector3, basis: Basis) -> void:
	var chest := _rig.at("chest").basis
	var out := Rig.SIDES[side]
	var along := chest * Vector3(0.4 * out, -0.4, -1)
	_rig.reach("hand" + side, target, along, chest * Vector3(0.7 * out, -1, 0.5), 1.0)
	_rig.aim("hand" + side, basis)


func _hand_place(side: String, polar: Vector3, whole: Basis) -> Vector3:
	var line := -(whole * _pointing(Vector3(polar.x, polar.y, 0))).z
	var place := _rig.at("arm" + side).origin + line * ARM * polar.z
	return Vector3(place.x, maxf(place.y, 0.09), place.z)


func _within_reach(side: String, place: Vector3) -> Vector3:
	var shoulder := _rig.at("arm" + side).origin
	return shoulder + (place - shoulder).limit_length(ARM * 0.98)


func _pointing(degrees: Vector3) -> Basis:
	return Rig.turned(degrees * Vector3(0, 0, -1) + Vector3(-degrees.y, degrees.x, 0))


func _above_ground(blade: Basis, hand_height: float) -> Basis:
	var line := -blade.z
	if hand_height + line.y * weapon_length >= 0.04:
		return blade
	var dip := (0.04 - hand_height) / weapon_length
	var level := Vector3(line.x, 0, line.z).normalized() * sqrt(1.0 - dip * dip)
	return Basis(Quaternion(line, (level + Vector3.UP * dip).normalized())) * blade
