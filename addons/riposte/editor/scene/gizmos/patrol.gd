@tool
extends RefCounted
## The round that an enemy walks, for the gizmos.

const COLOR := Color("f5f5f5")

## In the scene's own space: each a Vector2 or a Vector3.
var line := []
## Where it waits, in order.
var stops := []


## It is empty unless the body, its patrol or a part of either is selected.
func _init(body: Node = null) -> void:
	var brains := body.find_children("*", "EnemyBrain", false, false) if body else []
	var patrol: Node = brains[0].patrol if brains else null
	if not patrol or not patrol.is_inside_tree():
		return
	var is_shown := func(node: Node) -> bool:
		return node in [body, patrol] or body.is_ancestor_of(node) or patrol.is_ancestor_of(node)
	if not EditorInterface.get_selection().get_selected_nodes().any(is_shown):
		return
	var type := "Node2D" if body is Node2D else "Node3D"
	if patrol is Path2D or patrol is Path3D:
		if patrol.is_class(type) and patrol.curve and patrol.curve.point_count > 0:
			line = Array(patrol.global_transform * patrol.curve.tessellate())
			stops = [line[0]] if line[0].is_equal_approx(line[-1]) else [line[0], line[-1]]
		return
	var markers := patrol.find_children("*", type, false, false)
	if markers.is_empty() and patrol.is_class(type):
		markers.append(patrol)
	for marker: Node in markers:
		stops.append(marker.global_position)
	line = stops + stops.slice(0, 1)
