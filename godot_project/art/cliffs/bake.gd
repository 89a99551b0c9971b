extends SceneTree
## Bakes the pixel art of `res://scenes/cliffs`, with the wilds' palette and strokes.
## Run it with `godot --headless --path godot_project --script art/cliffs/bake.gd`.


func _initialize() -> void:
	preload("res://art/cliffs/backdrop.gd").new().bake()
	preload("res://art/cliffs/tile_baker.gd").new().bake()
	preload("res://art/cliffs/prop_baker.gd").new().bake()
	preload("res://art/cliffs/figure_baker.gd").new().bake()
	quit()
