class_name StyleGlyphs
extends RefCounted
## Finds a style's picture: the white SVG in this folder that is named for its id.

const PATH := "res://addons/riposte_hud/glyphs/%s.svg"


## Null for a style with no picture.
static func get_texture(style: StringName) -> Texture2D:
	return load(PATH % style) if ResourceLoader.exists(PATH % style) else null
