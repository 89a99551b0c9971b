extends HudPart
## How the latest blow came to its damage. Factors of 1 are left out.

const FACTORS: Dictionary[String, String] = {
	"stats": "Stats",
	"level": "Level",
	"beat": "On the beat",
	"power": "Combo power",
	"rank": "Rank",
	"buffs": "Buffs",
	"mark": "Mark",
	"element": "Element",
	"critical": "Critical",
	"defence": "Defence",
	"answer": "Answer",
	"armor": "Armour",
	"script": "Script",
}


func _begin() -> void:
	listen(fighter.hit_dealt, _on_hit)


func _on_hit(hit: BattleHit) -> void:
	if hit.kind == &"splash":
		return
	var names: PackedStringArray = [tr(MoveTimeline.name_of_move(fighter, hit.move))]
	var amounts: PackedStringArray = ["%.1f" % hit.breakdown.move]
	for factor: String in FACTORS:
		if not is_equal_approx(hit.breakdown[factor], 1.0):
			names.append(tr(FACTORS[factor]))
			amounts.append("×%.2f" % hit.breakdown[factor])
	%Factors.text = "\n".join(names)
	%Amounts.text = "\n".join(amounts)
	%Total.text = "%.1f" % hit.damage
