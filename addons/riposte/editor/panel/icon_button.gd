@tool
extends Button
## A button with one of the editor's own icons, which follow its theme and scale.

@export var icon_name: StringName:
	set(value):
		icon_name = value
		_notification(NOTIFICATION_THEME_CHANGED)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and is_inside_tree() and not is_part_of_edited_scene():
		icon = get_theme_icon(icon_name, &"EditorIcons")
