extends SceneTree
## Prints each node of the project's scenes, with a hash of the plain values that it stores.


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
			for node: Node in scene.find_children("*"):
				prints("node:", folder + entry, scene.get_path_to(node), _values_of(node).hash())
			scene.free()


func _values_of(node: Node) -> String:
	var values := ""
	for property: Dictionary in node.get_property_list():
		var is_plain: bool = property.type != TYPE_NIL and property.type < TYPE_RID
		if is_plain and property.usage & PROPERTY_USAGE_STORAGE:
			values += str(node.get(property.name))
	return values
