class_name FormCard
extends PanelContainer
## One form on its way: what it is, what beats it and why, the time left and the answer's verdict.

const LINGER_SECONDS := 0.9
const THEN := "Then guard"
const AGAIN := "Guard anew"
const COMPACT_WIDTH := 150.0
const COMPACT_GLYPH := Vector2(22, 22)

var brain: EnemyBrain
var form: Dictionary
## Seconds until the form strikes, or INF once it needs no answer.
var seconds_left := INF
## Among many foes the feedback's glow and sign stand in for the card.
var is_in_crowd := false
## A smaller card, with only the answer.
var compact := false:
	set(value):
		if compact != value:
			compact = value
			_resize()

var _move: StringName
var _verdict := &""
var _lingered := 0.0

@onready var _full_width := custom_minimum_size.x
@onready var _full_gap: int = $Face.get_theme_constant(&"separation")
@onready var _full_glyph: Vector2 = %CounterGlyph.custom_minimum_size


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
	%LineagePlate.show_style(form.lineage, form.color)
	%CounterPlate.show_style(form.counter, form.counter_color)
	%StyleKey.action = HudKeys.style_action(form.counter)
	%GuardKey.action = HudKeys.find_key(self, "acts_as", &"guard").get("action", &"")


## Follows the telegraph. Returns false once the card has had its time.
func advance(delta: float, defender: BattleFighter) -> bool:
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
	is_in_crowd = not brain.shows_card()
	# A guard that is already up answers nothing.
	var must_repeat := _verdict == &"wrong" or defender.get_state() == &"guard"
	$Face/Answer/Steps/Keys/Then.text = AGAIN if must_repeat else THEN
	%TimeLeft.value = 1.0 - telegraph.get("progress", 0.0)
	%Seconds.text = tr("{seconds} s").format({"seconds": "%.1f" % seconds_left})
	%StyleKey.modulate.a = 0.35 if defender.style == form.counter else 1.0
	return true


func show_verdict(right: bool) -> void:
	var text := tr("COUNTERED!") if right else tr("WRONG STYLE")
	var color := &"good" if right else &"danger"
	if right and _verdict == &"wrong":
		text = tr("SAFE, BUT NO OPENING")
		color = &"cream"
	_verdict = &"right" if right else &"wrong"
	%Verdict.text = text
	%Verdict.modulate = get_theme_color(color, &"Palette")
	%Verdict.show()


func _resize() -> void:
	custom_minimum_size.x = COMPACT_WIDTH if compact else _full_width
	%CounterGlyph.custom_minimum_size = COMPACT_GLYPH if compact else _full_glyph
	%Counter.theme_type_variation = &"SmallStrong" if compact else &"Large"
	%Verdict.theme_type_variation = &"Outlined" if compact else &"Note"
	theme_type_variation = &"SlimCard" if compact else &"Card"
	$Face.add_theme_constant_override(&"separation", 2 if compact else _full_gap)
	$Face/Answer/Steps/Keys/Then.theme_type_variation = &"Tiny" if compact else &"Caption"
	$Face/Answer/Steps/Keys/Then.uppercase = not compact
	for detail: Control in [%FormName, $Face/Form, %Reason]:
		detail.visible = not compact
