@tool
class_name HudModalScreen
extends Control
## A screen that fits its viewport, and pauses the scene tree while it is open.

signal closed

## The player's own actions and device. Unset: the usual actions, on the device last used.
@export var controls: HudControls
## A factor on the size that suits the screen. It stops growing where the layout would not fit.
@export_range(0.5, 2.0, 0.05) var hud_scale := 1.0:
	set(value):
		if value > 0.0:
			hud_scale = value
			_configure()
		else:
			push_error("%s: hud_scale must be over 0, and is %s." % [name, value])

var _is_open := false
var _was_paused := false


func _enter_tree() -> void:
	# It may have been left showing in the editor.
	if not Engine.is_editor_hint():
		hide()


func _exit_tree() -> void:
	if _is_open:
		_is_open = false
		get_tree().paused = _was_paused


func _get_configuration_warnings() -> PackedStringArray:
	if owner != null and get_parent() is Node2D:
		return ["Put this under a CanvasLayer. Here it would move with the world."]
	return []


func close() -> void:
	if _is_open:
		_is_open = false
		hide()
		get_tree().paused = _was_paused
		closed.emit()


func _pause_and_show() -> void:
	if not _is_open:
		_was_paused = get_tree().paused
	_is_open = true
	get_tree().paused = true
	_configure()
	get_tree().call_group(InputPrompts.GROUP, &"refresh")
	show()


func _presses(event: InputEvent, action: StringName) -> bool:
	return HudControls.of(self).presses(event, action)


func _configure() -> void:
	if _is_open:
		%Frame.zoom = hud_scale
		%Frame.look = theme
