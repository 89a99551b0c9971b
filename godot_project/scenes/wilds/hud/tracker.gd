extends AdventurePart
## The next step of each quest and challenge that is under way.

const KINDS: Array[StringName] = [&"quest", &"challenge", &"side_quest"]
const ROW := preload("res://scenes/wilds/hud/goal.tscn")
const MOST_SHOWN := 3

var _is_timed := false


func _update(_delta: float) -> void:
	if _is_timed:
		_refresh()


func _refresh() -> void:
	var goals: Array[Dictionary] = []
	for kind in KINDS:
		for goal in adventure.get_objectives(kind):
			if goal.state == &"active" and not goal.hidden and goals.size() < MOST_SHOWN:
				goals.append(goal)
	visible = not goals.is_empty()
	_is_timed = goals.any(func(goal: Dictionary) -> bool: return goal.seconds > 0.0)
	var rows := WildsLine.fill(%Goals, goals.size(), ROW)
	for index in goals.size():
		var goal := goals[index]
		var step: Dictionary = goal.steps[goal.step]
		var left := tr("{seconds} s").format({"seconds": ceili(goal.seconds_left)})
		var color := &"gold" if goal.kind == &"quest" else &"cool"
		var title: WildsLine = rows[index].get_node(^"Title")
		title.show_line(goal.kind, tr(goal.name), left if goal.seconds > 0.0 else "", color)
		var count := "  %d/%d" % [step.progress, step.count] if step.count > 1 else ""
		rows[index].get_node(^"Step").text = tr(step.text) + count
