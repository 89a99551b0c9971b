extends Node2D
## Stands in for your art, in 2D or in 3D: it draws a fighter's health, attacks, guard, beat and
## combos on the screen. Delete it once the fighter has animations of its own.

const FULL_CIRCLE := {"shape": &"circle", "direction": Vector2.RIGHT, "degrees": 360.0}

var _words := ""
var _words_fade := 0.0

@onready var fighter: BattleFighter = $"../Fighter"
@onready var model: Node = $"../Model"
@onready var color := Color("74b9ff") if fighter.team == 0 else Color("ff7066")


func _ready() -> void:
	top_level = true
	transform = Transform2D.IDENTITY
	fighter.damaged.connect(func(amount: float, _by: BattleFighter) -> void: _say("-%d" % amount))
	if fighter.tracker:
		fighter.tracker.finisher_started.connect(
			func(id: StringName) -> void: _say(fighter.tracker.book.get_combo(id).name)
		)


func _process(delta: float) -> void:
	_words_fade = maxf(_words_fade - delta, 0.0)
	if model is Node2D:
		model.rotation = fighter.facing.angle()
		model.position.y = -fighter.get_height() * _meter()
	model.visible = fighter.is_alive()
	queue_redraw()


func _draw() -> void:
	var feet: Variant = get_parent().global_position
	var camera := get_viewport().get_camera_3d()
	if feet is Vector3 and (not camera or camera.is_position_behind(feet)):
		return
	var area := fighter.get_attack_area()
	if area and area.phase != &"recovery":
		_draw_area(area, Color(color, 0.6 if area.phase == &"active" else 0.3 * area.progress))
	var ring := FULL_CIRCLE.merged({"origin": feet, "reach": fighter.radius * 1.6 * _meter()})
	if fighter.get_state() in [&"guard", &"parry"]:
		_draw_area(ring, Color(Color.WHITE, 0.3))
	elif fighter.get_beat().get("opens_in", 1.0) <= 0.0:
		_draw_area(ring, Color(Color.GOLD, 0.5))
	# The player's marks draw everybody's arrows and spells.
	if fighter.tracker and fighter.get_arena():
		for shot: Dictionary in fighter.get_arena().get_projectiles():
			var spot := FULL_CIRCLE.merged({"origin": shot.position, "reach": shot.radius})
			_draw_area(spot, Color(Color.ORANGE, 0.7))
	if feet is Vector3:
		_draw_health(camera.unproject_position(feet + Vector3.UP * fighter.radius * 4.8))
	else:
		_draw_health(feet + model.position + Vector2.UP * fighter.radius * 1.8 * _meter())


func _draw_area(area: Dictionary, fill: Color) -> void:
	var outline := PackedVector2Array()
	var ahead: Vector2 = area.direction * area.reach
	if area.shape == &"lane":
		var side: Vector2 = area.direction.orthogonal() * area.width / 2.0
		outline = [side, ahead + side, ahead - side, -side]
	else:
		for step: int in 32:
			outline.append(ahead.rotated(deg_to_rad(area.degrees) * ((step + 0.5) / 32 - 0.5)))
		if area.degrees < 360.0:
			outline.append(Vector2.ZERO)
	for index: int in outline.size():
		outline[index] = _on_screen(area.origin, outline[index])
	if Geometry2D.triangulate_polygon(outline):
		draw_colored_polygon(outline, fill)


func _draw_health(at: Vector2) -> void:
	var bar := Rect2(at - Vector2(20, 4), Vector2(40, 4))
	draw_rect(bar.grow(1), Color(Color.BLACK, 0.7))
	bar.size.x *= fighter.health / fighter.max_health
	draw_rect(bar, color)
	var pen := at - Vector2(100, 20 - 10 * _words_fade)
	var ink := Color(Color.WHITE, minf(_words_fade * 3.0, 1.0))
	draw_string(ThemeDB.fallback_font, pen, _words, HORIZONTAL_ALIGNMENT_CENTER, 200, 16, ink)


func _say(words: String) -> void:
	_words = words
	_words_fade = 1.0


## The length of a metre in the body's own units.
func _meter() -> float:
	var arena := fighter.get_arena()
	return arena.pixels_per_meter if arena and model is Node2D else 1.0


## Where to draw a point that is some way along the ground from another.
func _on_screen(origin: Variant, along: Vector2) -> Vector2:
	if origin is Vector2:
		return origin + along
	return get_viewport().get_camera_3d().unproject_position(origin + Vector3(along.x, 0, along.y))
