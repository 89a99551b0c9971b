class_name StyleGlyphs
extends RefCounted
## Finds a style's white picture: the theme's `StyleGlyphs` icon with its id, or else the SVG of
## that name in this folder.


## Null for a style with no picture. `themed` is the control that will show it.
static func get_texture(style: StringName, themed: Control = null) -> Texture2D:
	if themed != null and themed.has_theme_icon(style, &"StyleGlyphs"):
		return themed.get_theme_icon(style, &"StyleGlyphs")
	# The folder may have been moved.
	var script: Script = StyleGlyphs
	var path := script.resource_path.get_base_dir().path_join(style + ".svg")
	return load(path) if ResourceLoader.exists(path) else null
