extends WildsPage
## Objectives, in a group for each child of Groups, whose metadata lists their `kinds`.

const STATES: Dictionary[StringName, String] = {
	&"locked": "Not yet begun",
	&"available": "Not yet begun",
	&"active": "Under way",
	&"failed": "Failed",
	&"done": "Done",
}


func _lay_out() -> void:
	for group: Control in %Groups.get_children():
		var all: Array[Dictionary] = []
		for kind: String in group.get_meta(&"kinds"):
			all.append_array(adventure.get_objectives(kind))
		var done := all.filter(func(goal: Dictionary) -> bool: return goal.state == &"done")
		var shown := all.filter(_is_listed_unfinished) + done
		group.get_node(^"Head/Count").text = out_of(done.size(), all.size())
		var rows := buttons(group.get_node(^"Rows"), shown.size(), ROW)
		for index in shown.size():
			_show_row(rows[index], shown[index])


func _is_listed_unfinished(goal: Dictionary) -> bool:
	return goal.state in [&"active", &"failed"] and not goal.hidden


func _show_row(row: Button, goal: Dictionary) -> void:
	var is_over: bool = goal.state == &"done" and goal.kind not in [&"secret", &"lore"]
	var color := &"gold" if goal.state == &"active" else (&"muted" if is_over else &"cream")
	row.show_entry(goal, _icon_of(goal), tr(goal.name), "", color)


func _icon_of(goal: Dictionary) -> StringName:
	return goal.icon if WildsIcons.has(goal.icon) else goal.kind


func _describe(goal: Dictionary) -> void:
	var is_find: bool = goal.kind in [&"secret", &"lore"]
	details.begin(
		goal.merged({"icon": _icon_of(goal)}, true), "" if is_find else tr(STATES[goal.state])
	)
	if is_find:
		return
	# What is still to come would give the story away.
	for index: int in goal.steps.size():
		var step: Dictionary = goal.steps[index]
		if step.done and goal.state != &"done" and index >= goal.step - 2:
			details.add_line(&"", tr(step.text), tr("Done"), &"muted")
		elif index == goal.step and goal.state != &"done":
			var count := out_of(step.progress, step.count) if step.count > 1 else ""
			details.add_line(goal.kind, tr(step.text), count, &"cool")
			for item: Dictionary in step.takes:
				details.add_line(item.icon, tr(item.name), out_of(item.have, item.count))
	details.add_reward(goal.reward)
