extends "res://art/wilds/prop_baker.gd"
## Bakes the props that are seen from the side.


func _init() -> void:
	_folder = "res://scenes/cliffs/props/"
	_drawing = Drawing.new("res://art/cliffs/props")
