class_name SpecialPips
extends Control
## Special points as diamonds. The one being earned grows from its middle.

const RADIUS := 8.0
const SPACING := 20.0

var _points := 0.0
var _count := 0


func _get_minimum_size() -> Vector2:
	return Vector2(_count * SPACING, RADIUS * 2.0)


func _draw() -> void:
	var gold := get_theme_color(&"gold", &"Palette")
	for index: int in _count:
		var center := Vector2((index + 0.5) * SPACING, size.y / 2.0)
		var fill := clampf(_points - index, 0.0, 1.0)
		if fill > 0.05:
			var color := gold if fill == 1.0 else gold.darkened(0.4)
			draw_colored_polygon(_diamond(center, RADIUS * fill), color)
		var outline := _diamond(center, RADIUS)
		outline.append(outline[0])
		draw_polyline(outline, gold if fill == 1.0 else gold.darkened(0.5), 1.0, true)


func show_points(points: float, most: float) -> void:
	if points != _points or ceili(most) != _count:
		_points = points
		_count = ceili(most)
		update_minimum_size()
		queue_redraw()


func _diamond(center: Vector2, radius: float) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for direction: Vector2 in [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]:
		corners.append(center + direction * radius)
	return corners
