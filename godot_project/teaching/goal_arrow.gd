class_name GoalArrow
extends RefCounted
## The arrow that shows the way to a foe or a goal.

const SHAPE: PackedVector2Array = [
	Vector2(15, 0), Vector2(-11, -13), Vector2(-7, 0), Vector2(-11, 13)
]


## Call it from the control's `_draw`. The length of `way` scales it.
static func draw_on(control: Control, at: Vector2, way: Vector2, color := &"gold") -> void:
	control.draw_set_transform(at, way.angle(), Vector2.ONE * way.length())
	control.draw_colored_polygon(SHAPE, control.get_theme_color(color, &"Palette"))
	var ink := control.get_theme_color(&"ink", &"Palette")
	control.draw_polyline(SHAPE + SHAPE.slice(0, 1), ink, 1.5, true)
