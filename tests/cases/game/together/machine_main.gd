extends SceneTree
## Starts an OtherMachine. The player is loaded late, since it names the autoloads.


func _initialize():
	var folder: String = get_script().resource_path.get_base_dir()
	root.add_child(load(folder.path_join("machine_player.gd")).new())
