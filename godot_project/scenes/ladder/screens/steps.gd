extends Control
## The whole ladder in a row. A warlord's rung is larger, and those that are won are gold.

const RADIUS := 7.0
const WARLORD_RADIUS := 12.0

var _rungs: Array[LadderRung] = []
var _climbed := 0


func show_run(rungs: Array[LadderRung], climbed: int) -> void:
	_rungs = rungs
	_climbed = climbed
	queue_redraw()


func _draw() -> void:
	var gap := Vector2(size.x / maxi(_rungs.size(), 1), 0.0)
	for place: int in _rungs.size():
		var centre := Vector2(0.0, size.y / 2.0) + gap * (place + 0.5)
		var radius := WARLORD_RADIUS if _rungs[place].has_warlord else RADIUS
		var color := get_theme_color(&"gold" if place < _climbed else &"muted", &"Palette")
		if place + 1 < _rungs.size():
			draw_line(centre, centre + gap, color, 2.0)
		if place == _climbed:
			color = get_theme_color(&"cream", &"Palette")
			draw_circle(centre, radius + 4.0, color, false, 2.0, true)
		draw_circle(centre, radius, color, true, -1.0, true)
		if place > _climbed:
			draw_circle(centre, radius - 2.0, get_theme_color(&"ink", &"Palette"), true, -1.0, true)
