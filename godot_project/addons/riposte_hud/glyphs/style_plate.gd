class_name StylePlate
extends PanelContainer
## A style's glyph on a plate of its lineage's colour, without which the darkest would not show.


func show_style(style: StringName, color: Color) -> void:
	var glyph: TextureRect = get_child(0)
	glyph.texture = StyleGlyphs.get_texture(style, self)
	glyph.self_modulate = StyleGlyphs.get_contrast(color)
	self_modulate = color
