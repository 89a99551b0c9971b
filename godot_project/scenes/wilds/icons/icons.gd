class_name WildsIcons
extends RefCounted
## The icons of items, skills and objectives, by the name that the data gives them.

const PATH := "res://scenes/wilds/icons/%s.png"

static var _loaded: Dictionary[StringName, Texture2D] = {}


static func has(id: StringName) -> bool:
	return _loaded.has(id) or ResourceLoader.exists(PATH % id)


static func of(id: StringName, otherwise := &"unknown") -> Texture2D:
	var chosen := id if has(id) else otherwise
	if not _loaded.has(chosen):
		_loaded[chosen] = load(PATH % chosen)
	return _loaded[chosen]
