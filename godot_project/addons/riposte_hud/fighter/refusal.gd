extends HudPart
## Says why a press did nothing.

const REASONS: Dictionary[StringName, String] = {
	&"busy": "Too soon: still in the last move",
	&"stamina": "Not enough stamina",
	&"mana": "Not enough mana",
	&"special_points": "Not enough special points",
	&"guard_broken": "Your guard is broken",
	&"cooldown": "Not ready yet",
	&"rooted": "You are rooted",
	&"silenced": "You are silenced",
}


func _begin() -> void:
	listen(fighter.press_refused, _on_refused)
	listen(fighter.guard_broken, _on_refused.bind(-1, &"guard_broken"))


func _on_refused(_key: int, reason: StringName) -> void:
	if reason == &"busy" and fighter.get_recovery() and fighter.get_state() != &"stagger":
		announce($Reason, tr("Recovering from a wrong answer"), &"danger", 0.6)
	elif reason == &"busy":
		var staggered := fighter.get_state() == &"stagger"
		announce(
			$Reason, tr("You are staggered") if staggered else tr(REASONS[reason]), &"muted", 0.5
		)
	elif REASONS.has(reason):
		announce($Reason, tr(REASONS[reason]), &"danger", 1.2)
	elif reason != &"dead":
		announce($Reason, tr("Not enough %s") % _name_of_stat(reason), &"danger", 1.2)


func _name_of_stat(id: StringName) -> String:
	for stat: Dictionary in fighter.get_declared_stats():
		if stat.id == id:
			return tr(stat.name)
	return tr(id.capitalize())
