extends HudPart
## Says why a press did nothing.

const REASONS: Dictionary[StringName, String] = {
	&"busy": "Too soon: still in the last move",
	&"stamina": "Not enough stamina",
	&"mana": "Not enough mana",
	&"special_points": "Not enough special points",
	&"guard_broken": "Your guard is broken",
}


func _begin() -> void:
	listen(fighter.press_refused, _on_refused)
	listen(fighter.guard_broken, _on_refused.bind(-1, &"guard_broken"))


func _on_refused(_key: int, reason: StringName) -> void:
	if reason == &"busy":
		var staggered := fighter.get_state() == &"stagger"
		announce(
			$Reason, tr("You are staggered") if staggered else tr(REASONS[reason]), &"muted", 0.5
		)
	elif REASONS.has(reason):
		announce($Reason, tr(REASONS[reason]), &"danger", 1.2)
