class_name HudTheme
extends RefCounted
## Makes the theme that a [HudFrame] draws with.


## Lays each theme over the one before. Godot draws a scaled control's text at its unscaled size and
## stretches it, so the fonts are copied with `oversampling`, unless that is 0.
static func blend(sources: Array[Theme], oversampling: float) -> Theme:
	if sources.size() == 1 and oversampling == 0.0 and not sources[0].has_default_font():
		return sources[0]
	var blended := Theme.new()
	var face := _project_font()
	for source: Theme in sources:
		blended.merge_with(source)
		if source.has_default_font():
			face = source.default_font
		if source.has_default_font_size():
			blended.default_font_size = source.default_font_size
	var copies: Dictionary[Font, Font] = {}
	for type: String in blended.get_font_type_list():
		for item: String in blended.get_font_list(type):
			var font := blended.get_font(item, type)
			blended.set_font(item, type, _sharpen(font, face, oversampling, copies))
	blended.default_font = _sharpen(face, face, oversampling, copies)
	return blended


static func _project_font() -> Font:
	var project := ThemeDB.get_project_theme()
	return project.default_font if project and project.has_default_font() else ThemeDB.fallback_font


static func _sharpen(
	font: Font, face: Font, oversampling: float, copies: Dictionary[Font, Font]
) -> Font:
	if font in copies:
		return copies[font]
	var copy := font
	if font is FontVariation:
		# The theme's bold and slanted fonts are variations of whichever font is the default.
		var base: Font = font.base_font
		if base == null:
			base = ThemeDB.fallback_font if font == face else face
		copy = font.duplicate()
		copy.base_font = _sharpen(base, face, oversampling, copies)
	elif (
		oversampling > 0.0
		and (font is SystemFont or (font is FontFile and not font.data.is_empty()))
	):
		copy = _copy_settings(font)
		copy.oversampling = oversampling
	copies[font] = copy
	return copy


# `duplicate` would also copy every glyph that has been drawn, which is slow.
static func _copy_settings(font: Font) -> Font:
	var copy: Font = ClassDB.instantiate(font.get_class())
	for property: Dictionary in copy.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and not property.name.begins_with("cache/"):
			copy.set(property.name, font.get(property.name))
	return copy
