extends SceneTree
## Prints the anchors of each Control in the project's scenes that no container lays out.


func _initialize() -> void:
	await process_frame
	_list("res://")
	quit()


func _list(folder: String) -> void:
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/") and entry not in ["addons/", "art/"]:
			_list(folder + entry)
		elif entry.ends_with(".tscn"):
			var scene: Node = load(folder + entry).instantiate()
			for control: Control in scene.find_children("*", "Control"):
				if control.get_parent() is not Container:
					var anchors := range(4).map(control.get_anchor)
					prints("anchors:", folder + entry, scene.get_path_to(control), anchors)
			scene.free()
