class_name FormCard
extends PanelContainer
## One form on its way: what it is, what beats it and why, the time left and the answer's verdict.

const LINGER_SECONDS := 0.9

var brain: EnemyBrain
var form: Dictionary
## Seconds until the form strikes, or INF once it needs no answer.
var seconds_left := INF

var _move: StringName
var _verdict := &""
var _lingered := 0.0


func show_form(of_brain: EnemyBrain, move: StringName) -> void:
	brain = of_brain
	_move = move
	form = brain.get_form(move)
	var names := {}
	for lineage: Dictionary in brain.get_fighter().get_arena().get_lineages():
		names[lineage.id] = lineage.name
	%FormName.text = form.name
	%Ultimate.visible = form.ultimate
	%Reason.text = form.reason
	%Lineage.text = tr("{lineage} form, beaten by").format({"lineage": tr(names[form.lineage])})
	%Counter.text = names[form.counter]
	_show_glyph(%LineageGlyph, form.lineage, form.color)
	_show_glyph(%CounterGlyph, form.counter, form.counter_color)
	%StyleKey.action = "style_" + form.counter


## Follows the telegraph. Returns false once the card has had its time.
func advance(delta: float, style_in_hand: StringName) -> bool:
	var telegraph := {}
	if is_instance_valid(brain) and brain.is_inside_tree():
		telegraph = brain.get_telegraph()
	if telegraph.get("move", &"") != _move or _verdict == &"right":
		seconds_left = INF
		_lingered += delta
		%TimeLeft.value = 0.0
		%Seconds.text = ""
		return not _verdict.is_empty() and _lingered < LINGER_SECONDS
	seconds_left = telegraph.seconds_left
	_set_compact(not brain.shows_card())
	%TimeLeft.value = 1.0 - telegraph.get("progress", 0.0)
	%Seconds.text = tr("{seconds} s").format({"seconds": "%.1f" % seconds_left})
	%StyleKey.modulate.a = 0.35 if style_in_hand == form.counter else 1.0
	return true


func show_verdict(right: bool) -> void:
	_verdict = &"right" if right else &"wrong"
	%Verdict.text = tr("COUNTERED!") if right else tr("WRONG STYLE")
	%Verdict.modulate = get_theme_color(&"good" if right else &"danger", &"Palette")
	%Verdict.show()


func _set_compact(compact: bool) -> void:
	for detail: Control in [%FormName, %Reason]:
		detail.visible = not compact


# The darkest lineages would sink into the card, so each glyph stands on a plate of its colour.
func _show_glyph(glyph: TextureRect, style: StringName, color: Color) -> void:
	glyph.texture = StyleGlyphs.get_texture(style)
	glyph.get_parent().self_modulate = color
	var is_light := color.get_luminance() > 0.5
	glyph.self_modulate = get_theme_color(&"ink", &"Palette") if is_light else Color.WHITE
