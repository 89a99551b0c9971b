class_name ReactionChoice
extends SwarmTile
## One reaction, with its odds against the blow that is coming and its penalty for being repeated.


func _ready() -> void:
	super()
	%Key.action = Orders.REACTIONS[get_index()]


func present(odds: Dictionary, is_chosen: bool, is_best: bool) -> void:
	light(is_chosen)
	%Face.modulate.a = 1.0 if odds.affordable else 0.45
	%Sign.texture = SwarmWords.glyph(odds.kind)
	%Name.text = tr(odds.name)
	%Mean.text = SwarmWords.percent(odds.mean)
	%Mean.modulate = SwarmWords.palette(self, &"good" if is_best else &"cream")
	%Best.text = tr("on average: least") if is_best else tr("on average")
	%None.text = tr("None {chance}").format({"chance": SwarmWords.percent(odds.none)})
	%All.text = tr("All {chance}").format({"chance": SwarmWords.percent(odds.all)})
	%NoneBar.size_flags_stretch_ratio = odds.none
	%SomeBar.size_flags_stretch_ratio = 1.0 - odds.none - odds.all
	%AllBar.size_flags_stretch_ratio = odds.all
	var facts := {"penalty": SwarmWords.percent(odds.penalty), "mana": roundi(odds.mana)}
	var color := &"cool"
	if not odds.affordable:
		%Note.text = tr("Needs {mana} mana").format(facts)
	elif odds.penalty > 0.0:
		%Note.text = tr("Predictable: −{penalty}").format(facts)
		color = &"danger"
	elif odds.mana > 0.0:
		%Note.text = tr("Costs {mana} mana").format(facts)
	else:
		%Note.text = ""
	%Note.modulate = SwarmWords.palette(self, color)
