extends "res://art/wilds/terrains.gd"
## Paints one tile of cliff. Its rock is left as a key colour whose green is the depth from the
## edge, which `rock.gdshader` fills from one wide picture, so that the stones hide the grid.

const TERRAINS: PackedStringArray = ["turf", "bare"]
## Wider than a cell, for the grass that hangs over an edge.
const ROOM := Vector2i(18, 24)


func paint(terrain: String) -> Image:
	_canvas = Canvas.new(ROOM, Vector2i(1, 4))
	for y in _rows():
		for x in 16:
			var depth := _depth(Vector2(x + 0.5, y + 0.5), 4.0, 16.0)
			if depth < 4.0 and (y > 3 or _has(Vector2i.UP)):
				depth -= maxf(_wobble(x, y) + 0.3, 0.0)
			if depth > 0.0:
				var rock := Color(1.0, depth / 16.0, 1.0)
				_canvas.dot(Vector2i(x, y), rock if depth > 1.0 else Canvas.shade("chasm", 1))
	if terrain == "turf" and not _has(Vector2i.UP):
		for x in range(-int(not _has(Vector2i.LEFT)), 16 + int(not _has(Vector2i.RIGHT))):
			_grow(x)
	return _canvas.image


## One column of grass: a blade above the ground, and a fringe that hangs over the rock.
func _grow(x: int) -> void:
	var overhangs := x < 0 or x > 15
	var fringe := 3 + roundi(pingpong(x + _variant * 2, 2.5) + _speck(x >> 2, 0) * 2.4)
	for y in range(int(overhangs), fringe):
		var step := 4 if y == 0 else (3 if y < 2 + int(_speck(x, 1) > 0.6) else 2)
		_canvas.dot(Vector2i(x, y), Canvas.shade("grass", 0 if y == fringe - 1 else step))
	_canvas.dot(Vector2i(x, fringe), Canvas.shade("brush", 0))
	if not overhangs:
		_canvas.dot(Vector2i(x, fringe + 1), Canvas.shade("crag", 0))
		for y in maxi(floori(_speck(x, 2) * 6.0) - 3, 0):
			_canvas.dot(Vector2i(x, -1 - y), Canvas.shade("grass", 3 + y))
