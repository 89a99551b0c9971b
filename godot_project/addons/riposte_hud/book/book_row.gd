class_name BookRow
extends PanelContainer
## One combo in the book.

const LOCKED_ALPHA := 0.5


static func name_of_effect(book: ComboBook, effect: StringName) -> String:
	var title := book.get_effect_name(effect)
	return effect.capitalize() if title.is_empty() else title


## Takes two lines, for a page that is too narrow for the columns.
func wrap_cells() -> void:
	%Cells.vertical = true
	%Cells.theme_type_variation = &"Stack"
	%Tier.reparent(%Facts)
	%Facts.move_child(%Tier, 0)
	%Effect.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for cell: Control in [%Name, %Keys, %Effect, %Power, %Rank]:
		cell.custom_minimum_size.x = 0.0


func show_combo(book: ComboBook, id: StringName) -> void:
	var combo := book.get_combo(id)
	name = id.to_pascal_case()
	%Tier.text = book.get_tier_name(combo.tier)
	%Name.text = combo.name
	%Keys.show_steps(combo.steps)
	%Effect.text = "–" if combo.effect.is_empty() else name_of_effect(book, combo.effect)
	%Power.text = "×%.2f" % book.get_power(id)
	var rival := book.get_rival(id)
	%Advice.visible = not rival.is_empty()
	if %Advice.visible:
		%Keys.off_beat = rival.off_beat
		%Advice.text = _advice(book, rival)
	var known := book.knows(id)
	var mastered := known and book.get_rank(id) >= book.get_max_rank()
	%Mastery.visible = known and not mastered
	%Mastery.value = book.get_rank_progress(id)
	%Standing.text = _standing(book, combo, mastered)
	var color := &"gold" if mastered else (&"cream" if known else &"muted")
	%Standing.self_modulate = get_theme_color(color, &"Palette")
	for cell: Control in [%Tier, %Name, %Keys, %Effect, %Power]:
		cell.modulate.a = 1.0 if known else LOCKED_ALPHA


func _advice(book: ComboBook, rival: Dictionary) -> String:
	var numbers: Array = rival.off_beat.map(func(step: int) -> String: return str(step + 1))
	var text := tr("Press key {keys} off the beat, or {other} comes instead.")
	if numbers.is_empty():
		text = (
			tr("It is always held for {other}.")
			if rival.holds
			else tr("{other} always comes instead.")
		)
	elif rival.holds:
		text = tr("Press key {keys} off the beat, or it is held for {other}.")
	return text.format({"keys": ", ".join(numbers), "other": tr(book.get_combo(rival.combo).name)})


func _standing(book: ComboBook, combo: Dictionary, mastered: bool) -> String:
	if mastered:
		return tr("MASTERED")
	if book.knows(combo.id):
		return tr("RANK {rank}").format({"rank": book.get_rank(combo.id)})
	if combo.needs_specialty and book.specialty != combo.style:
		return tr("SPECIALTY")
	return tr("LEVEL {level}").format({"level": combo.level})
