extends Node3D
## The ground that is seen behind the screens.

var ground: LadderGround


func show_ground(scene: PackedScene) -> void:
	if ground != null and ground.scene_file_path == scene.resource_path:
		return
	clear()
	ground = scene.instantiate()
	add_child(ground)
	$Camera.make_current()


func clear() -> void:
	$Camera.clear_current(false)
	if ground != null:
		# A sky that is freed before it has been drawn once leaks its textures.
		if DisplayServer.get_name() != "headless":
			RenderingServer.force_draw(false)
		ground.free()
		ground = null
