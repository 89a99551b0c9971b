extends "res://art/places/bake.gd"
## Bakes every public method of the composers into `sound/METHOD.ogg`. It needs `oggenc`, from
## vorbis-tools. Run it with `godot --headless --path godot_project -s art/sound/music/bake.gd`.

const QUALITY := "4"


func _generators() -> Array[GDScript]:
	return [
		preload("res://art/sound/music/fights.gd"),
		preload("res://art/sound/music/lands.gd"),
		preload("res://art/sound/music/menus.gd"),
	]


func _bake(generator: GDScript, id: String) -> Error:
	var song := Song.new(id.hash())
	generator.new().call(id, song)
	var plain := OS.get_temp_dir().path_join("%s_%d.wav" % [id, OS.get_process_id()])
	var status := song.to_stream().save_to_wav(plain)
	var packed := ProjectSettings.globalize_path(Speaker.MUSIC % id)
	# With a fixed serial number, the same song gives the same file.
	var arguments := ["--quiet", "--quality", QUALITY, "--serial", "1", "--output", packed, plain]
	if status == OK and OS.execute("oggenc", arguments) != 0:
		printerr("oggenc could not write %s. Is vorbis-tools installed?" % packed)
		status = FAILED
	DirAccess.remove_absolute(plain)
	return status
