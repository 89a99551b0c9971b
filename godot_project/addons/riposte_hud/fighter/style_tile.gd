class_name StyleTile
extends PanelContainer
## One style in the strip: its glyph or else its name, its level, experience and prompt.

const COMPACT_GLYPH := Vector2(20, 20)
const COMPACT_LETTERS := 3

var style: StringName

@onready var _full_size := custom_minimum_size
@onready var _full_glyph: Vector2 = %Glyph.custom_minimum_size


func show_key(shown: bool) -> void:
	%Key.action = HudKeys.style_action(style) if shown else &""


## `urged` marks the style that answers a form on its way.
func refresh(book: ComboBook, chosen: bool, urged: bool, compact := false) -> void:
	custom_minimum_size = Vector2.ZERO if compact else _full_size
	%Glyph.custom_minimum_size = COMPACT_GLYPH if compact else _full_glyph
	%Glyph.texture = StyleGlyphs.get_texture(style, self)
	%Glyph.visible = %Glyph.texture != null
	%Name.visible = not %Glyph.visible
	%Name.custom_minimum_size = %Glyph.custom_minimum_size
	%Name.text = tr(book.get_style_name(style)).left(COMPACT_LETTERS if compact else 64)
	%Spot.action = HudKeys.style_action(style)
	%Spot.title = book.get_style_name(style)
	%Level.text = str(book.get_level(style))
	%Level.visible = not compact
	%Experience.value = book.get_level_progress(style)
	for sign_of_style: Control in [%Glyph, %Name]:
		sign_of_style.self_modulate = get_theme_color(&"gold" if chosen else &"cream", &"Palette")
	var look := &"UrgedTile" if urged else (&"ChosenTile" if chosen else &"Tile")
	if theme_type_variation != look:
		theme_type_variation = look
