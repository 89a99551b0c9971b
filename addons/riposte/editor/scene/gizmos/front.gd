@tool
extends RefCounted
## Which way a 3D figure faces, by the rule that its fighter uses in play.

const AUTO := 0
const BACK := 2


## Whether its face is on its +Z.
static func is_reversed(body: Node3D, fighter: BattleFighter) -> bool:
	if fighter and fighter.front != AUTO:
		return fighter.front == BACK
	var skeletons := body.find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		return false
	var skeleton: Skeleton3D = skeletons[0]
	var basis := body.global_basis.inverse() * skeleton.global_basis
	var leftward := 0.0
	for bone: int in skeleton.get_bone_count():
		var title := skeleton.get_bone_name(bone).to_lower()
		var words := title.replace_chars("._-", ord(" ")).split(" ")
		var side := int("left" in title or "l" in words) - int("right" in title or "r" in words)
		leftward += side * (basis * skeleton.get_bone_global_rest(bone).origin).x
	return leftward > 0.001
