extends SceneTree
## Bakes the navigation meshes of the places, as the editor's Bake button does.
## Run it with `godot --headless --path godot_project --script art/places/bake_paths.gd`.


func _initialize() -> void:
	await process_frame
	var wide := _open("battlefield") as Battlefield
	wide.widen()
	var errors := [_open("marches"), _open("battlefield"), wide].map(_bake)
	quit(errors.max())


func _open(id: String) -> NavigationRegion3D:
	return load("res://places/%s.tscn" % id).instantiate()


func _bake(land: NavigationRegion3D) -> Error:
	root.add_child(land)
	land.bake_navigation_mesh(false)
	var paths := land.navigation_mesh
	land.free()
	return ResourceSaver.save(paths, paths.resource_path, ResourceSaver.FLAG_COMPRESS)
