extends HudPart
## The combos still within reach, and the one that a held finisher waits for.

## How many of the rows are used.
@export_range(0, 3) var most_shown := 3

var _held_text := ""

@onready var _rows := %HintRows.get_children()


func _begin() -> void:
	if tracker != null:
		listen(tracker.string_changed, _refresh)
		listen(tracker.finisher_held, _on_held)
		listen_for_jumps(_refresh)
	_refresh()


func _refresh() -> void:
	var hints: Array = (
		tracker.get_hints().slice(0, most_shown) if is_instance_valid(tracker) else []
	)
	var awaited := ""
	for index: int in _rows.size():
		var row: Control = _rows[index]
		row.visible = index < hints.size()
		if row.visible:
			var hint: Dictionary = hints[index]
			row.get_node(^"%Name").text = hint.name
			row.get_node(^"%Keys").show_steps(hint.steps, hint.pressed)
			row.theme_type_variation = &"ChosenTile" if hint.holding else &"Tile"
			if hint.holding and awaited.is_empty():
				awaited = tr("Waiting for {combo}").format({"combo": tr(hint.name)})
	%Waiting.text = awaited if _held_text.is_empty() or awaited.is_empty() else _held_text


func _on_held(id: StringName, held_for: StringName) -> void:
	var names := {"combo": tr(book.get_combo(id).name), "other": tr(book.get_combo(held_for).name)}
	_held_text = tr("{combo} waits for {other}").format(names)
	_refresh()
	# The text is for this key alone, whichever of the two signals came first.
	set_deferred(&"_held_text", "")
