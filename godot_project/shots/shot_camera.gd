class_name ShotCamera
extends RefCounted
## Draws one frame and writes it as a PNG.

## The name of the shot in progress.
var shot := ""
var has_failed := false

var _folder: String
var _image: Image


func _init(folder: String) -> void:
	_folder = folder


func snap(suffix := "") -> void:
	RenderingServer.render_loop_enabled = true
	# A crowd takes its poses only after it has been seen.
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var tree := Engine.get_main_loop() as SceneTree
	_image = tree.root.get_texture().get_image()
	_image.convert(Image.FORMAT_RGB8)
	_write(suffix)
	await tree.process_frame


## Writes the last picture again, without its colours.
func copy_in_grey() -> void:
	_image.convert(Image.FORMAT_L8)
	_write("_greyscale")


func fail(why: String) -> void:
	has_failed = true
	printerr("%s: %s" % [shot, why])


func _write(suffix: String) -> void:
	var path := _folder.path_join(shot + suffix + ".png")
	var status := _image.save_png(path)
	if status == OK:
		print(path)
	else:
		fail("%s can't be written: %s" % [path, error_string(status)])
