class_name BookRow
extends PanelContainer
## One combo in the book.

const TIERS: Dictionary[StringName, String] = {
	&"basic": "Basic", &"advanced": "Advanced", &"expert": "Expert", &"master": "Master"
}
const LOCKED_ALPHA := 0.5


func show_combo(book: ComboBook, id: StringName) -> void:
	var combo := book.get_combo(id)
	name = id.to_pascal_case()
	%Tier.text = TIERS.get(combo.tier, combo.tier)
	%Name.text = combo.name
	%Keys.show_steps(combo.steps)
	%Effect.text = "–" if combo.effect.is_empty() else book.get_effect_name(combo.effect)
	%Power.text = "×%.2f" % book.get_power(id)
	var known := book.knows(id)
	var mastered := known and book.get_rank(id) >= book.get_max_rank()
	%Mastery.visible = known and not mastered
	%Mastery.value = book.get_rank_progress(id)
	%Standing.text = _standing(book, combo, mastered)
	var color := &"gold" if mastered else (&"cream" if known else &"muted")
	%Standing.self_modulate = get_theme_color(color, &"Palette")
	for cell: Control in [%Tier, %Name, %Keys, %Effect, %Power]:
		cell.modulate.a = 1.0 if known else LOCKED_ALPHA


func _standing(book: ComboBook, combo: Dictionary, mastered: bool) -> String:
	if mastered:
		return tr("MASTERED")
	if book.knows(combo.id):
		return tr("RANK {rank}").format({"rank": book.get_rank(combo.id)})
	if combo.needs_specialty and book.specialty != combo.style:
		return tr("SPECIALTY")
	return tr("LEVEL {level}").format({"level": combo.level})
