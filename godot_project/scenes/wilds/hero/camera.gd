class_name WildsCamera
extends Camera2D
## Follows the hero, a little ahead of where they are going, and never looks off the map.

## A hero who has moved farther than this in a step has not walked, and the camera cuts to them.
const CUT_PIXELS := 48.0

@export var lead_pixels := 14.0
## How quickly it closes the gap, in gaps a second.
@export var stiffness := 6.0

var _last_spot := Vector2.INF

@onready var _wilds := Wilds.of(self)


func _physics_process(delta: float) -> void:
	var hero := _wilds.hero
	var wanted := hero.global_position + hero.fighter.move_direction * lead_pixels
	if _wilds.region != null and _wilds.region.holds_camera:
		var half := get_viewport_rect().size / zoom / 2.0
		var frame := _wilds.region.get_rect()
		wanted = wanted.clamp(frame.position + half, frame.end - half)
	if hero.global_position.distance_to(_last_spot) > CUT_PIXELS:
		global_position = wanted
		reset_physics_interpolation()
		hero.reset_physics_interpolation()
	else:
		global_position = global_position.lerp(wanted, 1.0 - exp(-stiffness * delta))
	_last_spot = hero.global_position


func keep_within(bounds: Rect2i) -> void:
	limit_left = bounds.position.x
	limit_top = bounds.position.y
	limit_right = bounds.end.x
	limit_bottom = bounds.end.y
	global_position = _wilds.hero.global_position
	reset_physics_interpolation()
