@tool
extends RefCounted
## The input actions that a [BattleInput] reads, in the project's settings.


static func missing() -> Array:
	return BattleInput.get_stock_actions().filter(
		func(action: StringName) -> bool: return not ProjectSettings.has_setting("input/" + action)
	)


## What the project binds to an action on the keyboard and the mouse, or else on anything.
static func keys_of(action: String) -> String:
	var events: Array = ProjectSettings.get_setting("input/" + action, {}).get("events", [])
	var names := PackedStringArray()
	for event: InputEvent in events:
		if event is InputEventKey and event.physical_keycode:
			names.append(event.as_text_physical_keycode())
		elif event is InputEventKey or event is InputEventMouseButton:
			names.append(event.as_text())
	if names:
		return " or ".join(names)
	return events[0].as_text() if events else "unbound"


## Puts the adding of those that the project lacks into the action that is being made.
static func add_missing(history: EditorUndoRedoManager) -> void:
	var lacking := missing()
	for action: StringName in lacking:
		# Untyped, as the editor's own Input Map saves it.
		var events := []
		events.assign(BattleInput.get_stock_events(action))
		var binding := {"deadzone": 0.2, "events": events}
		history.add_do_method(ProjectSettings, &"set_setting", "input/" + action, binding)
		history.add_undo_method(ProjectSettings, &"set_setting", "input/" + action, null)
	if lacking:
		history.add_do_method(ProjectSettings, &"save")
		history.add_undo_method(ProjectSettings, &"save")
