extends HudPart
## The latest presses, newest first, each with its timing and the time since the one before.

const ROW := preload("res://scenes/training/history_row.tscn")
const MOST_SHOWN := 7
const LONGEST_GAP := 2.0

var _last_press_at := -INF


func _begin() -> void:
	listen(fighter.key_judged, _on_judged)
	listen(fighter.press_refused, _on_refused)


func _on_judged(key: int, on_beat: bool, miss: float) -> void:
	if on_beat:
		_add_row(key, true, tr("ON BEAT"), &"beat")
	else:
		_add_row(key, false, ComboCounter.describe_miss(miss), &"cool")


func _on_refused(key: int, _reason: StringName) -> void:
	if key >= 0:
		_add_row(key, false, tr("refused"), &"danger")


func _add_row(key: int, on_beat: bool, verdict: String, color: StringName) -> void:
	var now := fighter.get_arena().get_time()
	var row := ROW.instantiate()
	%Presses.add_child(row)
	%Presses.move_child(row, 0)
	row.get_node(^"Key").show_steps([{"key": key, "on_beat": on_beat}])
	row.get_node(^"Verdict").text = verdict
	row.get_node(^"Verdict").modulate = palette(color)
	if _last_press_at <= now and now - _last_press_at < LONGEST_GAP:
		var gap := roundi((now - _last_press_at) * 1000.0)
		row.get_node(^"Gap").text = "+" + tr("{amount} ms").format({"amount": gap})
	_last_press_at = now
	if %Presses.get_child_count() > MOST_SHOWN:
		%Presses.get_child(-1).free()
