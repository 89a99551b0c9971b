extends ShowPart
## Draws each shader once behind the camera, so that the first blow does not wait for a compile.

@export var flourishes: Array[PackedScene]

var _frames := 0


func update() -> void:
	_frames += 1
	var camera := get_viewport().get_camera_3d()
	if _frames == 1 and camera:
		for scene in flourishes:
			var flourish: Flourish = scene.instantiate()
			flourish.position = camera.to_global(Vector3.BACK * 6.0)
			add_child(flourish)
	elif _frames == 3:
		for flourish in get_children():
			flourish.queue_free()
