extends HudPart
## An arrow over the goal, or else on a ring round the middle of the screen, toward it.

## The ring, in shares of the screen. It keeps clear of the corners' panels.
const RING := Vector2(0.22, 0.3)

var goal := Vector2.INF

var _clock := 0.0


func _update(delta: float) -> void:
	_clock += delta
	queue_redraw()


func _draw() -> void:
	if not goal.is_finite() or not is_instance_valid(fighter) or fighter.get_interactable():
		return
	var to_screen := get_viewport().canvas_transform
	var at := to_screen * (goal + Vector2.UP * 34.0)
	var way := Vector2.DOWN
	if not Rect2(Vector2.ZERO, size).grow(-24.0).has_point(at):
		var from: Vector2 = to_screen * fighter.get_body().global_position
		way = from.direction_to(to_screen * goal)
		at = size / 2.0 + way / (way / (size * RING)).length()
	GoalArrow.draw_on(self, at + way * sin(_clock * 5.0) * 4.0, way * 1.2, &"cream")
