extends Control
## The map of the regions that the hero has seen, drawn from their tile layers.
##
## A layer is drawn in its metadata `chart_color`, and left out if it has none.

const UNSEEN := Color(0.11, 0.08, 0.06)
const INK := Color(0.05, 0.03, 0.02)

@export var compass: WildsCompass

var _pictures: Dictionary[WildsRegion, Texture2D] = {}

@onready var _wilds := Wilds.of(self)


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), UNSEEN)
	var font := get_theme_default_font()
	for region: WildsRegion in _wilds.get_regions():
		if not _wilds.adventure.has_flag(region.flag):
			continue
		var corner := _place(region.get_rect().position)
		var frame := Rect2(corner, _place(region.get_rect().end) - corner)
		draw_texture_rect(_picture_of(region), frame, false)
		var line := corner + Vector2(6, 16)
		draw_string_outline(font, line, tr(region.title), HORIZONTAL_ALIGNMENT_LEFT, -1, 13, 5, INK)
		draw_string(font, line, tr(region.title), HORIZONTAL_ALIGNMENT_LEFT, -1, 13)
	for waypoint: WildsWaypoint in compass.current:
		var color := get_theme_color(&"gold", &"Palette")
		_mark(waypoint.global_position, color if compass.is_of_story(waypoint) else Color.SKY_BLUE)
	_mark(_wilds.hero.global_position, Color.WHITE)


func _mark(point: Vector2, color: Color) -> void:
	draw_circle(_place(point), 7.0, INK, true, -1.0, true)
	draw_circle(_place(point), 5.0, color, true, -1.0, true)


func _place(point: Vector2) -> Vector2:
	var bounds := _wilds.get_bounds()
	return (point - bounds.position) / bounds.size * size


func _picture_of(region: WildsRegion) -> Texture2D:
	if region not in _pictures:
		var image := Image.create_empty(region.size.x, region.size.y, false, Image.FORMAT_RGB8)
		for layer: Node in region.get_children():
			if layer is TileMapLayer and layer.has_meta(&"chart_color"):
				for cell: Vector2i in layer.get_used_cells():
					if Rect2i(Vector2i.ZERO, region.size).has_point(cell):
						image.set_pixelv(cell, layer.get_meta(&"chart_color"))
		_pictures[region] = ImageTexture.create_from_image(image)
	return _pictures[region]
