extends SceneTree
## Bakes where the foes of the wilds can walk, as the editor's Bake button on `Regions` does.
## Run it with `godot --headless --path godot_project --script art/wilds/bake_paths.gd`.


func _initialize() -> void:
	await process_frame
	root.get_node(^"Progress").enabled = false
	var wilds: Node = load("res://scenes/wilds/wilds.tscn").instantiate()
	root.add_child(wilds)
	await process_frame
	var land: NavigationRegion2D = wilds.get_node(^"%Regions")
	land.bake_navigation_polygon(false)
	var paths := land.navigation_polygon
	quit(ResourceSaver.save(paths, paths.resource_path))
