@tool
extends FeedbackPart
## Draws each 3D shader once behind the camera, so that the first blow does not wait for a compile.

## Scenes that between them use every shader.
@export var flourishes: Array[PackedScene]

var _frames := 0


func update(_delta: float) -> void:
	_frames += 1
	var camera := fight.get_views()[0].get_camera_3d() if _frames == 1 else null
	if camera and not fight.space.is_flat:
		for scene in flourishes:
			var flourish: Node3D = scene.instantiate()
			flourish.position = camera.to_global(Vector3.BACK * 6.0)
			add_child(flourish)
	elif _frames == 3:
		for flourish in get_children():
			flourish.queue_free()
