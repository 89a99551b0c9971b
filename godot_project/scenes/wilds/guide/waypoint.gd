class_name WildsWaypoint
extends Marker2D
## Where one step of an objective takes place, for the arrow and the map.

const GROUP := &"wilds_waypoints"

@export var objective: StringName
@export var step := 0


func _ready() -> void:
	add_to_group(GROUP)
