extends Control
## Between fights, points from the leader to the next swarm while that is out of sight.

const PIXELS := Vector2(250.0, 215.0)
const NEAR_METRES := 7.0

@onready var _hud: SwarmHud = owner


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var standing := _hud.swarms.get_standing()
	if standing.is_empty() or _hud.party.members.any(_hud.swarms.around):
		return
	var away := standing[0].global_position - _hud.party.led.global_position
	if away.length() < standing[0].swarm.get_radius() + NEAR_METRES:
		return
	var way := Vector2(away.x, away.z).normalized()
	var ink := SwarmWords.palette(self, &"ink")
	var at := size / 2.0 + way * PIXELS
	var font := get_theme_font(&"font", &"Outlined")
	var corner := at + Vector2(-100.0, 34.0 if way.y < 0.0 else -24.0)
	var title := standing[0].get_title()
	draw_string_outline(font, corner, title, HORIZONTAL_ALIGNMENT_CENTER, 200, 14, 6, ink)
	draw_string(font, corner, title, HORIZONTAL_ALIGNMENT_CENTER, 200, 14)
	GoalArrow.draw_on(self, at, way * 1.1)
