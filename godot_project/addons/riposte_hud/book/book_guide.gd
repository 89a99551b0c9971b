class_name BookGuide
extends VBoxContainer
## Beside the combos: what their effects do, and what each rank gives.

const ENTRY := preload("res://addons/riposte_hud/book/guide_entry.tscn")


func show_style(book: ComboBook, style: StringName) -> void:
	for old: Node in %Effects.get_children() + %Ranks.get_children():
		old.free()
	var told: Array[StringName] = [&""]
	for id: StringName in book.get_combo_ids(style):
		var effect: StringName = book.get_combo(id).effect
		if effect not in told:
			told.append(effect)
			var title := BookRow.name_of_effect(book, effect)
			_add(%Effects, title, book.get_effect_text(effect), &"effect")
	%EffectsHeading.visible = told.size() > 1
	for rank: int in range(1, book.get_max_rank() + 1):
		_add(%Ranks, str(rank), book.get_rank_text(rank), &"gold")


func _add(list: Container, title: String, text: String, color: StringName) -> void:
	var entry: BoxContainer = ENTRY.instantiate()
	entry.vertical = list == %Effects
	entry.theme_type_variation = &"Stack" if entry.vertical else &"Line"
	list.add_child(entry)
	entry.get_node(^"Title").text = title
	entry.get_node(^"Title").self_modulate = get_theme_color(color, &"Palette")
	entry.get_node(^"Text").text = text
