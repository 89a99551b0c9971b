extends SceneTree
## Loads every script, scene and resource of the project, so that the engine logs their errors.
## Unlike --check-only, it knows the autoloads and takes one start of the engine.

const CHECKED: PackedStringArray = ["gd", "tscn", "tres"]


func _initialize() -> void:
	print("loaded %d" % _load_folder("res://"))
	quit()


func _load_folder(folder: String) -> int:
	var count := 0
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return count
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in CHECKED:
			count += 1
			load(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			count += _load_folder(folder.path_join(child))
	return count
