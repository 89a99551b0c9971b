class_name SpecialtyCard
extends Button
## One style, and the master combos that it opens as a specialty.

const PITCHES: Dictionary[StringName, String] = {
	&"sword": "Quick and balanced. The best place to learn the beat.",
	&"hand_to_hand": "Close and fast, with long strings that drain life.",
	&"axe": "Wide swings that bleed, or the reach of a spear.",
	&"mace": "Slow, crushing blows that break guards.",
	&"magic": "Sparks from afar, lightning for crowds, and healing.",
	&"archery": "Keep your distance, mark a foe and bring it down.",
}


func show_style(book: ComboBook, style: StringName) -> void:
	name = style.to_pascal_case()
	%Glyph.texture = StyleGlyphs.get_texture(style)
	%Name.text = book.get_style_name(style)
	%Pitch.text = PITCHES.get(style, "")
	%Current.visible = book.specialty == style
	var masters := PackedStringArray()
	for id: StringName in book.get_combo_ids(style):
		var combo: Dictionary = book.get_combo(id)
		if combo.needs_specialty:
			masters.append(tr(combo.name))
	%Masters.text = "  ·  ".join(masters)
