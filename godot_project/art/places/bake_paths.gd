extends SceneTree
## Bakes where the party can walk in `places/marches.tscn`, as the editor's Bake button does.
## Run it with `godot --headless --path godot_project --script art/places/bake_paths.gd`.


func _initialize() -> void:
	var land: NavigationRegion3D = load("res://places/marches.tscn").instantiate()
	root.add_child(land)
	await process_frame
	land.bake_navigation_mesh(false)
	var paths := land.navigation_mesh
	quit(ResourceSaver.save(paths, paths.resource_path, ResourceSaver.FLAG_COMPRESS))
