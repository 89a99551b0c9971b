@tool
extends FeedbackOverlay
## An arrowhead on the ground before a player who aims.

const LIGHT := Color(1.0, 0.97, 0.9, 0.85)
## In metres: ahead of the feet, and to the side.
const SHAPE: Array[Vector2] = [Vector2(1.15, -0.2), Vector2(1.4, 0.0), Vector2(1.15, 0.2)]


func paint() -> void:
	canvas.draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE * zoom)
	for player: Variant in fight.players:
		if FightFeedback.is_present(player) and player.is_alive() and player.aim_direction:
			_paint_arrow(fight.feet_of(player), player.aim_direction.angle())


func _paint_arrow(feet: Vector3, angle: float) -> void:
	var points := PackedVector2Array()
	for corner in SHAPE:
		var turned := corner.rotated(angle)
		points.append(project(feet + Vector3(turned.x, 0.0, turned.y)))
		if not points[-1].is_finite():
			return
	canvas.draw_polyline(points, INK, 6.0, true)
	canvas.draw_polyline(points, LIGHT, 3.0, true)
