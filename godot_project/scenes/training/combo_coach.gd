class_name ComboCoach
extends HudPart
## Shows the combo being practised, and says why it, or the nearest miss, did not come.

## Empty: whichever combo came nearest.
var goal: StringName:
	set(value):
		goal = value
		_show_goal()


func _begin() -> void:
	listen(fighter.key_judged, _explain_soon.unbind(3))
	listen(fighter.press_refused, _explain_soon.unbind(2))
	listen(tracker.finisher_started, _on_made)
	_show_goal()


func _show_goal() -> void:
	if book == null:
		return
	%Goal.visible = not goal.is_empty()
	if %Goal.visible:
		var combo := book.get_combo(goal)
		%GoalName.text = combo.name
		%GoalKeys.show_steps(combo.steps)
	_say(tr("Try a combo. If it does not come, the reason shows here."), &"muted")


# Deferred, so that all that the press causes has happened.
func _explain_soon() -> void:
	_explain.call_deferred()


func _explain() -> void:
	var facts := tracker.get_explanation(goal)
	if facts.is_empty():
		return
	var steps := []
	for fact: String in facts:
		if fact in ["key", "input"] and facts[fact]:
			# Players don't read a numpad's digits as directions.
			steps = book.get_steps(facts[fact])
			facts[fact] = StepSigns.in_words(steps[0], self)
		elif facts[fact] is String:
			facts[fact] = tr(facts[fact])
	var going_well: bool = facts.reason in [&"made", &"next"]
	# A fault stays up while the player fumbles on, until they begin the combo again.
	if facts.reason != &"next" or _is_under_way():
		_report(facts.combo, facts.template.format(facts), &"good" if going_well else &"danger")
		%WhyKeys.show_steps(steps)
		%WhyKeys.visible = steps.any(
			func(step: Dictionary) -> bool: return StepSigns.of(step).size() > 1
		)


func _is_under_way() -> bool:
	return tracker.get_hints().any(func(hint: Dictionary) -> bool: return hint.id == goal)


func _on_made(id: StringName) -> void:
	if goal.is_empty() or id == goal:
		_report(id, tr("made"), &"good")


func _report(id: StringName, why: String, color: StringName) -> void:
	_say(tr("{combo}: {why}").format({"combo": tr(book.get_combo(id).name), "why": why}), color)


func _say(text: String, color: StringName) -> void:
	%WhyKeys.hide()
	%Why.text = text
	%Why.modulate = palette(color)
