extends SceneTree
## Bakes the pixel art of `res://scenes/wilds` from the text files beside this one.
## Run it with `godot --headless --path godot_project --script art/wilds/bake.gd`.


func _initialize() -> void:
	preload("res://art/wilds/tile_baker.gd").new().bake()
	preload("res://art/wilds/prop_baker.gd").new().bake()
	preload("res://art/wilds/figure_baker.gd").new().bake()
	preload("res://art/wilds/icon_baker.gd").new().bake()
	quit()
