class_name WildsRegion
extends Node2D
## A rectangle of the map with a name, a light and a tune. Its origin is its top left corner.

@export var title := ""
@export var subtitle := ""
## In tiles.
@export var size := Vector2i(48, 36)
## Reported when the hero first comes here.
@export var flag: StringName
@export_range(0.0, 1.0) var gloom := 0.0
@export var music: AudioStream
## The camera shows nothing of its neighbours, as suits a cave.
@export var holds_camera := false


func get_rect() -> Rect2:
	return Rect2(global_position, Vector2(size) * Wilds.TILE)
