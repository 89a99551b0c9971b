extends HudPart
## Flags at the screen's edge that point to attacks being telegraphed out of sight.

const INSET := 42.0
const RADIUS := 18.0

## Tells of each telegraph.
@export var threats: ThreatWatch

## Each has `position`, `direction`, `progress` and, for a form, `lineage`.
var flags: Array[Dictionary] = []

var _attackers: Array = []


func _ready() -> void:
	threats.telegraph_started.connect(_on_telegraph)


func _draw() -> void:
	var danger := palette(&"danger")
	var cream := palette(&"cream")
	for flag: Dictionary in flags:
		draw_set_transform(flag.position, flag.direction.angle())
		var tip: PackedVector2Array = [Vector2(12, -15), Vector2(36, 0), Vector2(12, 15)]
		draw_colored_polygon(tip, danger)
		draw_polyline(tip, palette(&"ink"), 1.5, true)
		draw_set_transform(flag.position)
		draw_circle(Vector2.ZERO, RADIUS + 3.0, palette(&"ink"), true, -1.0, true)
		draw_circle(Vector2.ZERO, RADIUS, danger.darkened(0.35), true, -1.0, true)
		draw_arc(Vector2.ZERO, RADIUS, -PI / 2, TAU * flag.progress - PI / 2, 32, cream, 2.5, true)
		var glyph := StyleGlyphs.get_texture(flag.lineage, self)
		if glyph != null:
			draw_texture_rect(glyph, Rect2(-12, -12, 24, 24), false, cream)
		else:
			draw_line(Vector2(0, -10), Vector2(0, 3), cream, 4.0)
			draw_circle(Vector2(0, 9), 2.4, cream, true, -1.0, true)


func _begin() -> void:
	_attackers.clear()


func _update(_delta: float) -> void:
	if _attackers.is_empty() and flags.is_empty():
		return
	flags.clear()
	_attackers = _attackers.filter(_is_telegraphing)
	for brain: EnemyBrain in _attackers:
		var offset := _offset_from_middle(brain.get_fighter().get_body())
		if not Rect2(-size / 2.0, size).has_point(offset):
			flags.append(_flag_for(brain, offset.normalized()))
	queue_redraw()


func _flag_for(brain: EnemyBrain, direction: Vector2) -> Dictionary:
	var stretch := (size / 2.0 - Vector2.ONE * INSET) / direction.abs()
	var telegraph := brain.get_telegraph()
	return {
		"position": size / 2.0 + direction * minf(stretch.x, stretch.y),
		"direction": direction,
		"progress": telegraph.get("progress", 0.0),
		"lineage": brain.get_form(telegraph.move).get("lineage", &""),
	}


## In this control's units, as if it covered the whole view.
func _offset_from_middle(body: Node) -> Vector2:
	var view := _view_of(body)
	var extent := view.get_visible_rect().size
	if body is Node2D:
		var is_own: bool = view == body.get_viewport()
		var to_view: Transform2D = body.get_canvas_transform() if is_own else view.canvas_transform
		return (to_view * body.global_position / extent - Vector2(0.5, 0.5)) * size
	var camera := view.get_camera_3d()
	if camera == null:
		return Vector2.ZERO
	var seen := camera.to_local(body.global_position)
	if seen.z < -camera.near:
		return (camera.unproject_position(body.global_position) / extent - Vector2(0.5, 0.5)) * size
	# A projection mirrors what lies behind the camera.
	return Vector2(seen.x, absf(seen.y) + 0.01).normalized() * size.length()


# In a split screen the bodies are in one viewport, and each HUD is in its own view of their world.
func _view_of(body: Node) -> Viewport:
	var own := get_viewport()
	if body is Node2D:
		return own if own.find_world_2d() == body.get_world_2d() else body.get_viewport()
	var sees_it: bool = own.get_camera_3d() != null and own.find_world_3d() == body.get_world_3d()
	return own if sees_it else body.get_viewport()


func _is_telegraphing(brain: Variant) -> bool:
	return threats.is_foe(brain) and not brain.get_telegraph().is_empty()


func _on_telegraph(brain: EnemyBrain, _move: StringName) -> void:
	if not _attackers.has(brain) and threats.threatens(brain):
		_attackers.append(brain)
