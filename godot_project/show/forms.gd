@tool
extends FeedbackOverlay
## A form in a crowd, read by its glow and its glyphs.

const GLYPH := "res://addons/riposte_hud/glyphs/%s.svg"
const RING := Color(1.0, 0.97, 0.9)

@export_range(0.0, 1.0) var glow_strength := 0.9

## The form that each brain is winding up, by the brain's instance id.
var _forms: Dictionary[int, Dictionary] = {}
var _glowing: Dictionary[int, bool] = {}
var _glyphs: Dictionary[StringName, Texture2D] = {}


func begin() -> void:
	for lineage in fight.arena.get_lineages():
		if ResourceLoader.exists(GLYPH % lineage.glyph):
			_glyphs[lineage.id] = load(GLYPH % lineage.glyph)


func meet(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.telegraph_started, _on_telegraph_started, brain)


func update(delta: float) -> void:
	super(delta)
	for id: int in _forms.keys():
		var brain := instance_from_id(id) as EnemyBrain
		var present := FightFeedback.is_present(brain)
		var winding := present and not brain.get_telegraph().is_empty()
		var glows := winding and not brain.shows_card()
		if present and glows != _glowing.get(id, false):
			_glowing[id] = glows
			var model := fight.model_of(brain.get_fighter()).figure as CharacterModel
			if model:
				model.set_glow(Color(_forms[id].color, glow_strength if glows else 0.0))
		if not winding:
			_forms.erase(id)
			_glowing.erase(id)


func paint() -> void:
	for id in _glowing:
		var brain := instance_from_id(id) as EnemyBrain
		if not _glowing[id] or not FightFeedback.is_present(brain):
			continue
		if pin(fight.head_of(brain.get_fighter()), Vector2(0, -50)):
			_paint_sign(_forms[id], brain.get_telegraph().get("progress", 1.0))


## The form's lineage, an arrow, and then, larger, the style to answer with and the time left.
func _paint_sign(form: Dictionary, progress: float) -> void:
	var answer := Vector2(22, 0)
	_paint_glyph(form.lineage, form.color, Vector2(-36, 0), 16.0)
	canvas.draw_circle(answer, 28.0, INK, true, -1.0, true)
	_paint_glyph(form.counter, form.counter_color, answer, 20.0)
	canvas.draw_arc(answer, 25.0, TAU * (progress - 0.25), TAU * 0.75, 32, RING, 3.0, true)
	var arrow := PackedVector2Array([Vector2(-15, -6), Vector2(-9, 0), Vector2(-15, 6)])
	canvas.draw_polyline(arrow, INK, 6.0, true)
	canvas.draw_polyline(arrow, RING, 2.5, true)


func _paint_glyph(lineage: StringName, color: Color, at: Vector2, radius: float) -> void:
	canvas.draw_circle(at, radius + 2.0, INK, true, -1.0, true)
	canvas.draw_circle(at, radius, color, true, -1.0, true)
	if _glyphs.has(lineage):
		var frame := Rect2(at, Vector2.ZERO).grow(radius * 0.72)
		var contrast := INK if color.get_luminance() > 0.5 else Color.WHITE
		canvas.draw_texture_rect(_glyphs[lineage], frame, false, contrast)


func _on_telegraph_started(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	var form := brain.get_form(move)
	if form:
		_forms[brain.get_instance_id()] = form
