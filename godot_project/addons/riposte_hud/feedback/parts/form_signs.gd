@tool
extends FeedbackOverlay
## A form in a crowd, where the HUD shows no card: the enemy glows in its lineage's colour, under a
## sign of the style to answer with. The sign of a form that is aimed at a player stays in view.

const LIGHT := Color(1.0, 0.97, 0.9)
const OVERHEAD := Vector2(0.0, -56.0)
## How far from the view's edges a sign is kept: left, top, right and bottom.
const MARGINS := Vector4(66.0, 40.0, 46.0, 40.0)

## How much of the colour a figure with a `set_glow(color)` method is given.
@export_range(0.0, 1.0) var glow_strength := 0.9
## Shows them one on one too, for a game whose HUD has no cards.
@export var always := false

## By the brain's instance id.
var signs: Dictionary[int, Sign] = {}

var _glyphs: Dictionary[StringName, Texture2D] = {}


class Sign:
	var form: Dictionary
	var is_shown := false
	var is_answered := false


func begin() -> void:
	fight.arena.restored.connect(_on_restored)


func meet(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain and brain.get_forms():
		listen(brain.telegraph_started, _on_telegraph_started, brain)
		listen(brain.form_answered, _on_answered, brain)
		_resume(brain)


func update(delta: float) -> void:
	super(delta)
	for id: int in signs.keys():
		var brain := instance_from_id(id) as EnemyBrain
		var is_present := FightFeedback.is_present(brain)
		var is_winding: bool = (
			is_present and brain.get_telegraph().get("move", &"") == signs[id].form.id
		)
		if is_present:
			_show(signs[id], brain, is_winding and (always or not brain.shows_card()))
		if not is_winding:
			signs.erase(id)


func paint() -> void:
	var room := view.get_visible_rect().size / zoom
	for id in signs:
		var brain := instance_from_id(id) as EnemyBrain
		if not signs[id].is_shown or not FightFeedback.is_present(brain):
			continue
		var at := project(fight.head_of(brain.get_fighter())) + OVERHEAD
		if _is_after_a_player(brain):
			at = at if at.is_finite() else room * Vector2(0.5, 1.0)
			at = at.clamp(Vector2(MARGINS.x, MARGINS.y), room - Vector2(MARGINS.z, MARGINS.w))
		if at.is_finite():
			canvas.draw_set_transform(at * zoom, 0.0, Vector2.ONE * zoom)
			_paint_sign(signs[id], brain.get_telegraph().get("progress", 1.0))


func _show(mark: Sign, brain: EnemyBrain, is_shown: bool) -> void:
	if is_shown != mark.is_shown:
		mark.is_shown = is_shown
		var figure := fight.model_of(brain.get_fighter()).figure
		if figure and figure.has_method(&"set_glow"):
			figure.set_glow(Color(mark.form.color, glow_strength if is_shown else 0.0))


func _is_after_a_player(brain: EnemyBrain) -> bool:
	for player: Variant in fight.players:
		if FightFeedback.is_present(player) and player.get_body() == brain.get_current_target():
			return true
	return false


## The form's lineage, an arrow, and then, larger, the style to answer with and the time left.
func _paint_sign(mark: Sign, progress: float) -> void:
	var form := mark.form
	var tail := PackedVector2Array([Vector2(-12, 26), Vector2(0, 44), Vector2(12, 26)])
	canvas.draw_colored_polygon(tail, LIGHT)
	canvas.draw_polyline(tail, INK, 2.0, true)
	canvas.draw_line(Vector2(-48, 0), Vector2.ZERO, INK, 16.0)
	_paint_glyph(form.lineage, form.color, Vector2(-56, 0), 13.0)
	canvas.draw_circle(Vector2.ZERO, 33.0, INK, true, -1.0, true)
	_paint_glyph(form.counter, form.counter_color, Vector2.ZERO, 23.0)
	var arrow := PackedVector2Array([Vector2(-39, -5), Vector2(-34, 0), Vector2(-39, 5)])
	canvas.draw_polyline(arrow, LIGHT, 2.0, true)
	if not mark.is_answered:
		canvas.draw_arc(
			Vector2.ZERO, 29.5, TAU * (progress - 0.25), TAU * 0.75, 32, LIGHT, 4.0, true
		)
		return
	var tick := PackedVector2Array([Vector2(12, 16), Vector2(22, 27), Vector2(39, 3)])
	canvas.draw_polyline(tick, INK, 11.0, true)
	canvas.draw_polyline(tick, LIGHT, 5.0, true)


## A light rim and a dark one keep a plate of any lightness apart from any ground.
func _paint_glyph(style: StringName, color: Color, at: Vector2, radius: float) -> void:
	var contrast := StyleGlyphs.get_contrast(color)
	canvas.draw_circle(at, radius + 3.0, INK, true, -1.0, true)
	canvas.draw_circle(at, radius + 1.0, LIGHT, true, -1.0, true)
	canvas.draw_circle(at, radius, color, true, -1.0, true)
	if not _glyphs.has(style):
		_glyphs[style] = StyleGlyphs.get_texture(style)
	if _glyphs[style]:
		var frame := Rect2(at, Vector2.ZERO).grow(radius * 0.75)
		canvas.draw_texture_rect(_glyphs[style], frame, false, contrast)
		return
	var corner := at + Vector2(-radius, radius * 0.28)
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	var letters := _name_of(style).left(3)
	var points := roundi(radius * 0.75)
	canvas.draw_string(
		ThemeDB.fallback_font, corner, letters, middle, radius * 2.0, points, contrast
	)


func _name_of(style: StringName) -> String:
	for lineage in fight.arena.get_lineages():
		if lineage.id == style:
			return tr(lineage.name)
	return style


## Takes up a telegraph whose start was not heard.
func _resume(brain: EnemyBrain) -> void:
	var telegraph := brain.get_telegraph()
	if telegraph:
		_on_telegraph_started(telegraph.move, telegraph.seconds_left, brain)


func _on_restored() -> void:
	for center in fight.roster.get_centers() if is_inside_tree() else PackedVector3Array():
		for fighter in fight.space.fighters_near(center, fight.crowd_range):
			if fighter.get_brain():
				_resume(fighter.get_brain())


func _on_telegraph_started(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	var form := brain.get_form(move)
	if form and FightFeedback.is_present(brain):
		var id := brain.get_instance_id()
		if signs.has(id):
			_show(signs[id], brain, false)
		signs[id] = Sign.new()
		signs[id].form = form


func _on_answered(_move: StringName, by: BattleFighter, is_right: bool, brain: EnemyBrain) -> void:
	var mark: Sign = signs.get(brain.get_instance_id())
	if mark and is_right and by.get_body() == brain.get_current_target():
		mark.is_answered = true
