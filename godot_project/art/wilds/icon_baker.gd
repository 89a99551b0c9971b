extends RefCounted
## Bakes an icon for each section of `icons/`, except those that start with `_`, which are parts.

const Drawing := preload("res://art/wilds/drawing.gd")
const SOURCES := "res://art/wilds/icons"


func bake() -> void:
	var drawing := Drawing.new(SOURCES)
	for file in DirAccess.get_files_at(SOURCES):
		for line in FileAccess.get_file_as_string(SOURCES.path_join(file)).split("\n"):
			if line.begins_with("[") and not line.begins_with("[_"):
				var id := line.trim_prefix("[").trim_suffix("]")
				drawing.picture(id, Vector2i(16, 16)).image.save_png(
					"res://scenes/wilds/icons/%s.png" % id
				)
