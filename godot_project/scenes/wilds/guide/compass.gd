class_name WildsCompass
extends Node
## Points the HUD's arrow at the story's next step, or at a side quest's that is in this region.

## The waypoints of the steps that are under way.
var current: Array[WildsWaypoint] = []
var target: WildsWaypoint

@onready var _wilds := Wilds.of(self)


func _ready() -> void:
	var adventure := _wilds.adventure
	for change: Signal in [
		adventure.objective_started,
		adventure.objective_advanced,
		adventure.objective_completed,
		_wilds.region_entered
	]:
		change.connect(_point.unbind(1), CONNECT_DEFERRED)
	adventure.loaded.connect(_point, CONNECT_DEFERRED)


func is_of_story(waypoint: WildsWaypoint) -> bool:
	return _wilds.adventure.get_objective(waypoint.objective).kind == &"quest"


## There is no arrow during a fight.
func show_arrow() -> void:
	var is_shown := target != null and _wilds.get_pursuers().is_empty()
	_wilds.hud.point_at(target.global_position if is_shown else Vector2.INF)


func _point() -> void:
	if not is_inside_tree():
		return
	current.clear()
	target = null
	var is_local := false
	for waypoint: WildsWaypoint in get_tree().get_nodes_in_group(WildsWaypoint.GROUP):
		var progress := _wilds.adventure.get_objective(waypoint.objective)
		if progress.state != &"active" or progress.step != waypoint.step:
			continue
		current.append(waypoint)
		var is_here := _wilds.get_region_at(waypoint.global_position) == _wilds.region
		if (is_here or not is_local) if is_of_story(waypoint) else (is_here and not is_local):
			target = waypoint
			is_local = is_here
	show_arrow()
