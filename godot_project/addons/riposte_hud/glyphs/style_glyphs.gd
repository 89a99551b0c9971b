class_name StyleGlyphs
extends RefCounted
## Finds a style's white picture: the theme's `StyleGlyphs` icon with its id, or else the SVG of
## that name in this folder.

const INK := Color(0.08, 0.055, 0.04)


## The colour for a glyph that stands on a plate of this one.
static func get_contrast(plate: Color) -> Color:
	return INK if plate.get_luminance() > 0.5 else Color.WHITE


## Null for a style with no picture. `themed` is the control that will show it.
static func get_texture(style: StringName, themed: Control = null) -> Texture2D:
	if themed != null and themed.has_theme_icon(style, &"StyleGlyphs"):
		return themed.get_theme_icon(style, &"StyleGlyphs")
	# The folder may have been moved.
	var script: Script = StyleGlyphs
	var path := script.resource_path.get_base_dir().path_join(style + ".svg")
	return load(path) if ResourceLoader.exists(path) else null
