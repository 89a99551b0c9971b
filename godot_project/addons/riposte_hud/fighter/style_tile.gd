class_name StyleTile
extends PanelContainer
## One style in the strip: its glyph, level, experience and prompt.

var style: StringName


func _ready() -> void:
	%Glyph.texture = StyleGlyphs.get_texture(style)
	%Key.action = "style_" + style


## `urged` marks the style that answers a form on its way.
func refresh(book: ComboBook, chosen: bool, urged: bool) -> void:
	%Level.text = str(book.get_level(style))
	%Experience.value = book.get_level_progress(style)
	%Glyph.self_modulate = get_theme_color(&"gold" if chosen else &"cream", &"Palette")
	var look := &"UrgedTile" if urged else (&"ChosenTile" if chosen else &"Tile")
	if theme_type_variation != look:
		theme_type_variation = look
