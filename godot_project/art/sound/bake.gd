extends "res://art/places/bake.gd"
## Bakes every public method of the generators into METHOD.wav: over the feedback's sound of that
## name if there is one, and otherwise in `sound`.
## Run it with `godot --headless --path godot_project --script art/sound/bake.gd`.


func _generators() -> Array[GDScript]:
	return [
		preload("res://art/sound/blows.gd"),
		preload("res://art/sound/cues.gd"),
		preload("res://art/sound/effects.gd"),
		preload("res://art/sound/elements.gd"),
		preload("res://art/sound/swarms.gd"),
		preload("res://art/sound/voices.gd"),
		preload("res://art/sound/weapons.gd"),
	]


func _bake(generator: GDScript, id: String) -> Error:
	var synth := Synth.new(id.hash())
	generator.new().call(id, synth)
	return synth.to_stream().save_to_wav(Speaker.path_of(id))
