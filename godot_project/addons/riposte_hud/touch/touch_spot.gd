@tool
class_name TouchSpot
extends TouchTarget
## Makes its parent, such as a style's tile, hold an action while it is touched. It draws nothing.

## How far a finger may stray from it and still hold it.
const SLACK := 14.0

## The input action, by the HUD's name for it. If the input map lacks that, this is hidden.
@export var action: StringName
## On for an action that all players share, such as `pause`, which needs no `action_suffix`.
@export var is_shared := false

var _mapped: StringName


func bind(actions: TouchActions) -> void:
	_take_up(actions.resolve(action, is_shared))
	visible = actions.are_shown and not _mapped.is_empty()


func get_actions() -> Array[StringName]:
	var actions: Array[StringName] = []
	if _mapped:
		actions.append(_mapped)
	return actions


func get_gap(point: Vector2) -> float:
	var rect := Rect2(-position, get_parent_area_size())
	return point.distance_to(point.clamp(rect.position, rect.end))


func is_held() -> bool:
	return _strengths.get(_mapped, 0.0) > 0.0


func touch(_point: Vector2) -> void:
	_send(_mapped, 1.0)
	queue_redraw()


func drag(point: Vector2) -> void:
	if get_gap(point) > SLACK:
		lift()


func _take_up(mapped: StringName) -> void:
	if mapped != _mapped:
		lift()
		_mapped = mapped
