extends Node2D
## A sprite seen from the side. Its frames have room for a swing, so it says how tall it is.

## In pixels.
@export var height := 30.0


func get_head_height() -> float:
	return height
