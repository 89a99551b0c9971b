extends SceneTree
## Bakes every public method of the generators into `places/meshes/METHOD.res`.
## Run it with `godot --headless --path godot_project --script art/places/bake.gd`.
## Names after `--` bake those alone.


func _initialize() -> void:
	var failed := false
	var chosen := OS.get_cmdline_user_args()
	for generator in _generators():
		for method in generator.get_script_method_list():
			var id: String = method.name
			if not chosen.is_empty() and id not in chosen:
				continue
			if id.is_valid_ascii_identifier() and not id.begins_with("_"):
				failed = _bake(generator, id) != OK or failed
	quit(1 if failed else 0)


func _generators() -> Array[GDScript]:
	return [
		preload("res://art/places/buildings.gd"),
		preload("res://art/places/furnishings.gd"),
		preload("res://art/places/grounds.gd"),
		preload("res://art/places/landmarks.gd"),
		preload("res://art/places/nature.gd"),
		preload("res://art/places/traps.gd"),
	]


func _bake(generator: GDScript, id: String) -> Error:
	var mesh := LowPoly.new(id.hash())
	generator.new().call(id, mesh)
	var path := "res://places/meshes/%s.res" % id
	return ResourceSaver.save(mesh.to_mesh(), path, ResourceSaver.FLAG_COMPRESS)
