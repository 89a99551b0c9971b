extends Control
## Points from the screen's edge to each foe who must fall and is out of sight.

## Kept clear for the HUD: left and right, top, and bottom.
const MARGINS := Vector3(36.0, 132.0, 120.0)
const ARROW: PackedVector2Array = [
	Vector2(13, 0), Vector2(-9, -11), Vector2(-4, 0), Vector2(-9, 11)
]
const CAPTAIN_SCALE := 1.6

@export var waves: Waves


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	var frame := get_rect().grow_individual(-MARGINS.x, -MARGINS.y, -MARGINS.x, -MARGINS.z)
	for enemy: Enemy in waves.standing:
		# A foe who is winding up has the HUD's own flag.
		if camera.is_position_in_frustum(enemy.global_position + Vector3.UP):
			continue
		if enemy.brain.get_state() == &"telegraph":
			continue
		var away := enemy.global_position - waves.player.global_position
		var way := Vector2(away.x, away.z).normalized()
		var room := frame.size / 2.0 / way.abs()
		var bulk := 1.0 if enemy.brain.get_rarity() == &"common" else CAPTAIN_SCALE
		var place := frame.get_center() + way * minf(room.x, room.y)
		draw_set_transform(place, way.angle(), Vector2.ONE * bulk)
		draw_colored_polygon(ARROW, get_theme_color(&"gold", &"Palette"))
		draw_polyline(ARROW + ARROW.slice(0, 1), get_theme_color(&"ink", &"Palette"), 1.5, true)
