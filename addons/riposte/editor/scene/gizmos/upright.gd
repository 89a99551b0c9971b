@tool
extends RefCounted
## Stands the regions of a body or a site up for a side-on view. Its points are in metres from the
## origin, with +X ahead and +Y down.

const BodySize := preload("../convert/body_size.gd")
const SENSES: Array[StringName] = [&"notices", &"hears", &"alarms", &"gives_up"]

var _is_solid: bool
var _height := 0.0
var _middle := Vector2.ZERO


## `meter` is the body's units in one.
func _init(body: Node = null, meter := 1.0, regions: Array = []) -> void:
	_is_solid = body is Node3D
	for region: Dictionary in regions:
		if region.kind == &"radius":
			var size := BodySize.new(body, true)
			var is_set: bool = body.find_children("*", "BattleFighter", false, false).any(
				func(fighter: BattleFighter) -> bool: return fighter.body_height > 0.0
			)
			_height = region.height if is_set or size.height == 0.0 else size.height / meter
			_middle.y = -size.bottom / meter - _height / 2.0


## The region as it is seen from the side, with a `place` that its points are then moved by.
func stand(region: Dictionary) -> Dictionary:
	var stood := region.merged({"place": Transform2D(0.0, _middle)})
	if region.kind in SENSES:
		# A cone of sight takes in all that is ahead, at any height.
		stood.degrees = 180.0 if region.shape == &"arc" else 360.0
	elif region.get("pitch", 0.0) != 0.0:
		stood.place = Transform2D(-deg_to_rad(region.pitch), _middle)
	elif region.kind in [&"radius", &"reach", &"keeps"]:
		var is_all_round: bool = (
			region.shape == &"circle" or (region.shape == &"arc" and region.degrees > 180.0)
		)
		stood.merge({"shape": &"lane", "width": _height}, true)
		if is_all_round:
			stood.merge({"ahead": region.ahead - region.reach, "reach": region.reach * 2.0}, true)
	else:
		stood.place = Transform2D.IDENTITY
		if region.shape == &"lane" and _is_solid:
			# A 3D site's box comes as a lane along Z.
			stood.merge({"reach": region.width, "width": region.reach}, true)
			stood.ahead = -region.width / 2.0
	return stood
