class_name PadShapes
extends RefCounted
## Draws the cross, circle, square and triangle, which few fonts have.


static func draw_on(
	canvas: CanvasItem, button: JoyButton, center: Vector2, radius: float, color: Color
) -> void:
	var width := radius / 4.0
	var corners := PackedVector2Array()
	match button:
		JOY_BUTTON_A:
			for arm: Vector2 in [Vector2(0.9, 0.9) * radius, Vector2(0.9, -0.9) * radius]:
				canvas.draw_line(center - arm, center + arm, color, width, true)
			return
		JOY_BUTTON_B:
			canvas.draw_circle(center, radius, color, false, width, true)
			return
		JOY_BUTTON_X:
			corners = [
				Vector2(-0.9, -0.9), Vector2(0.9, -0.9), Vector2(0.9, 0.9), Vector2(-0.9, 0.9)
			]
		_:
			corners = [Vector2(0, -1), Vector2(1.05, 0.8), Vector2(-1.05, 0.8)]
	corners.append(corners[0])
	canvas.draw_polyline(
		Transform2D(0.0, Vector2.ONE * radius, 0.0, center) * corners, color, width, true
	)
