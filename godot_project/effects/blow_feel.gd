class_name BlowFeel
extends RefCounted
## The sound, the flash and the shake of a blow, which are the same in 2D and in 3D.

const SHAKES: Dictionary[StringName, float] = {&"light": 0.2, &"medium": 0.35, &"heavy": 0.6}
const HURT_SHAKE := 0.25
const HURT_FLASH := Color(1, 0.2, 0.15, 0.9)
const HIT_FLASH := Color(1, 1, 1, 0.85)


## `fight` is a FightShow or a WildsShow, and `at` a point of its world. `answer` picks the look.
static func give(fight: Node, blow: BattleHit, answer: StringName, at: Variant) -> void:
	var felt := 1.0 if fight.player in [blow.target, blow.attacker] else 0.0
	match answer:
		&"none", &"wrong_lineage":
			var taken: bool = blow.target == fight.player
			fight.flash(blow.target, HURT_FLASH if taken else HIT_FLASH)
			fight.sound("hit_%s" % blow.weight, at, maxf(felt, 0.4))
			fight.jolt((SHAKES[blow.weight] + (HURT_SHAKE if taken else 0.0)) * felt)
			if taken:
				fight.sound(&"hurt", at)
		&"blocked":
			fight.sound(&"block", at)
			fight.jolt(0.25 * felt)
		&"parried":
			fight.flash(blow.target, Color.GOLD)
			fight.sound(&"parry", at)
			fight.jolt(0.7 * felt)
		&"dodged":
			fight.sound(&"evade", at)
