extends RefCounted
## Paints one tile of a terrain, given which of its eight neighbours are of the same.

const Canvas := preload("res://art/wilds/canvas.gd")
const Materials := preload("res://art/wilds/materials.gd")
const NAMES: PackedStringArray = [
	"grass", "shade", "path", "paving", "cave", "water", "cliff", "ruin", "rock", "palisade"
]
## Taller than its cell, for a wall's height above and its shadow below.
const SIZE := Vector2i(16, 48)
## A neighbour's bit is its place here.
const AROUND: Array[Vector2i] = [
	Vector2i(0, -1),
	Vector2i(1, -1),
	Vector2i(1, 0),
	Vector2i(1, 1),
	Vector2i(0, 1),
	Vector2i(-1, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
]
const WATER_FRAMES := 4
## How far a wall's top is drawn above its cell, and how tall its face is.
const LIFT := 10
const FACE := 19

var _neighbours: int
var _variant: int
var _frame: int
var _canvas := Canvas.new(SIZE, Vector2i(0, 16))


func _init(neighbours: int, variant: int, frame: int) -> void:
	_neighbours = neighbours
	_variant = variant
	_frame = frame


## Drops each corner that lacks one of its sides, which leaves 47 shapes.
static func shape_of(neighbours: int) -> int:
	for corner: int in [1, 3, 5, 7]:
		if not (neighbours >> (corner - 1)) & (neighbours >> ((corner + 1) % 8)) & 1:
			neighbours &= ~(1 << corner)
	return neighbours


func paint(terrain: String) -> Image:
	match terrain:
		"palisade":
			_palisade()
		"cliff", "rock":
			_wall(terrain, 7.0, 1.4)
		"ruin":
			_wall(terrain, 1.0, 0.0)
		_:
			for y in _rows():
				for x in 16:
					var depth := _depth(Vector2(x + 0.5, y + 0.5), 14.0, 16.0)
					_canvas.dot(Vector2i(x, y), call("_" + terrain, x, y, depth))
	return _canvas.image


## One row more where the terrain goes on, so that no seam opens at an uneven zoom.
func _rows() -> int:
	return 17 if _has(Vector2i.DOWN) else 16


func _has(side: Vector2i) -> bool:
	return (_neighbours >> AROUND.find(side)) & 1 == 1


## Pixels from a point to the terrain's edge, where the southern edge lies at `south`.
func _depth(at: Vector2, rounding: float, south: float) -> float:
	var depth := 16.0
	for index: int in [1, 3, 5, 7]:
		var corner := AROUND[index]
		var from := Vector2(
			at.x if corner.x < 0 else 16 - at.x, at.y if corner.y < 0 else south - at.y
		)
		var beside := _has(Vector2i(corner.x, 0))
		var beyond := _has(Vector2i(0, corner.y))
		if not beside and not beyond:
			var within := (Vector2(rounding, rounding) - from).maxf(0.0)
			depth = minf(depth, rounding - within.length() if within else minf(from.x, from.y))
		elif not beside or not beyond:
			depth = minf(depth, from.y if beside else from.x)
		elif not _has(corner):
			depth = minf(depth, from.maxf(0.0).length())
	return depth


## A wobble that every tile agrees on at its borders.
func _wobble(x: int, y: int) -> float:
	var step := TAU / 16.0
	var own := sin(x * step / 2.0 + 0.1) * sin((y * 0.4 + x * 0.3) + _variant * 2.1)
	own += sin(y * step / 2.0 + 0.1) * sin((y * 0.3 - x * 0.4) + _variant * 2.9)
	return 0.5 * sin((x + y) * step * 2.0) + 0.7 * own


func _speck(x: int, y: int, salt := 0) -> float:
	return Canvas.chance(x, y, _variant * 16 + salt)


func _turf(paint_name: String, x: int, y: int) -> Color:
	for blade: Vector2i in [Vector2i(0, 0), Vector2i(1, 1), Vector2i(-1, 1), Vector2i(1, 0)]:
		if x + blade.x in range(1, 15) and _speck(x + blade.x, y + blade.y) < 0.009:
			return Canvas.shade(paint_name, 3 if blade.y == 1 else 1)
	return Canvas.shade(paint_name, 3 if _speck(x, y >> 1, 1) < 0.02 else 2)


func _grass(x: int, y: int, _depth_here: float) -> Color:
	return _turf("grass", x, y)


func _shade(x: int, y: int, depth: float) -> Color:
	var within := depth - 0.5 + _wobble(x, y) - _speck(x, y >> 1, 2) * 3.0
	if within < 0.0:
		return Color.TRANSPARENT
	return Canvas.shade("moss", 3) if within < 2.5 else _turf("moss", x, y)


func _path(x: int, y: int, depth: float) -> Color:
	var within := depth - 2.0 + _wobble(x, y) - _speck(x, y >> 1, 2) * 1.4
	if within < 0.0:
		return Color(Canvas.shade("grass", 0), 0.5 if within > -0.9 else 0.0)
	if within < 1.1 or _speck(x >> 1, y - 1) < 0.012:
		return Canvas.shade("dirt", 1).lerp(Canvas.shade("dirt", 2), 0.35)
	if _speck(x >> 1, y) < 0.012:
		return Canvas.shade("dirt", 4)
	return Canvas.shade("dirt", 2 if within < 3.0 or _speck(x >> 2, y, 3) < 0.06 else 3)


func _paving(x: int, y: int, depth: float) -> Color:
	if depth + _wobble(x, y) - _speck(x >> 1, y >> 1, 2) * 2.0 < 0.5:
		return Color.TRANSPARENT
	y %= 16
	var along := x + (y >> 3) * 4
	if y % 8 == 7 or (along % 8 == 7 and _speck(along >> 3, y >> 3, 5) < 0.75):
		var mossy := depth < 5.0 or _speck(x >> 2, y >> 2, 4) < 0.1
		return Canvas.shade("heath", 1) if mossy else Canvas.shade("slab", 1)
	var pale := _speck(along >> 3, y >> 3, 6) < 0.3 and along >> 3 == 1
	var worn := y % 8 == 0 or _speck(x >> 1, y) < 0.04
	return Canvas.shade("slab", 3 if pale != worn else 2)


func _cave(x: int, y: int, depth: float) -> Color:
	if depth + _wobble(x, y) - _speck(x, y, 2) * 2.0 < 0.0:
		return Color.TRANSPARENT
	if _speck(x >> 1, y) < 0.015:
		return Canvas.shade("cave", 4)
	return Canvas.shade(
		"cave", 2 if _speck(x >> 1, y - 1) < 0.015 or _speck(x >> 2, y, 1) < 0.1 else 3
	)


func _water(x: int, y: int, depth: float) -> Color:
	var within := depth - 1.3 + _wobble(x, y) * 0.7
	if within < 0.0:
		return Color(Canvas.shade("grass", 0), 0.7 if within > -1.0 else 0.0)
	# The northern bank faces the viewer, so it shows its earth.
	var bank := 1.0 + 2.4 * maxf(depth - _depth(Vector2(x + 0.5, y - 0.5), 14.0, 16.0), 0.0)
	if within < bank and depth < 6.0:
		return Canvas.shade("crag", 2 if within < bank - 1.2 else 1)
	var lap := bank + 1.0 + 0.6 * sin(_frame * TAU / WATER_FRAMES + (x + y) * TAU / 16.0)
	if within < lap + 1.5 and depth < 7.5:
		return Canvas.shade("water", 4 if within < lap else 3)
	var ripple := _speck(x >> 2, y, 7)
	if ripple < 0.045 and x % 4 < [1, 3, 4, 2][(_frame + y) % WATER_FRAMES]:
		return Canvas.shade("water", 3)
	return Canvas.shade("water", 1 if ripple > 0.97 else 2)


func _wall(terrain: String, rounding: float, roughness: float) -> void:
	for x in 16:
		var brink := -1
		for y in _rows():
			var depth := _depth(Vector2(x + 0.5, y + 0.5), rounding, 16.0 + LIFT - FACE)
			var within := depth - roughness * 0.6 * _speck(x >> 1, y >> 1, 8)
			if within > 0.0 or (depth > 0.0 and _neighbours & 0b01000100 == 0b01000100):
				brink = y
				_canvas.dot(Vector2i(x, y - LIFT), _top(terrain, x, y, within))
			elif brink >= 0 and _has(Vector2i.DOWN):
				_canvas.dot(Vector2i(x, y - LIFT), _top(terrain, x, y, 0.0))
		if brink < 0 or _has(Vector2i.DOWN):
			continue
		var at_end := (x == 0 and not _has(Vector2i.LEFT)) or (x == 15 and not _has(Vector2i.RIGHT))
		for down in FACE + 4:
			var color := _face(terrain, x, down, at_end) if down < FACE else Canvas.SHADOW
			_canvas.dot(Vector2i(x, brink + 1 - LIFT + down), color)


func _top(terrain: String, x: int, y: int, within: float) -> Color:
	match terrain:
		"ruin":
			if within > 1.0 and _speck(x >> 2, y >> 1, 9) < 0.07:
				return Canvas.shade("heath", 3)
			var joint := x % 8 == 7 or y % 8 == 7
			return Canvas.shade("stone", 1 if within < 1.0 else (2 if joint else 3))
		"rock":
			var rim := within + _speck(x >> 1, y >> 1, 9) * 2.0
			return Canvas.shade(
				"cave", 1 if within < 1.0 else (4 if rim < 4 else (2 if rim < 6 else 0))
			)
	var edge := within + _speck(x >> 1, y >> 1, 9) * 1.5
	if within < 1.0 or edge < 4.4:
		return Canvas.shade("crag", 0 if within < 1.0 else (3 if edge < 2.4 else 2))
	return Canvas.shade("heath", 4) if edge < 5.6 else _heath(x, y)


## Dry grass, with here and there a stone or a clump of heather, so that it isn't taken for ground.
func _heath(x: int, y: int) -> Color:
	var from := Vector2(x - 5 - _variant % 7, (y - 4 - _variant % 5 * 2) * 1.5)
	if _neighbours == 255 and _variant in [3, 7] and from.length() < 3.2:
		if _variant == 3:
			return Canvas.shade("crag", 3 if from.y < -1.0 else (2 if from.y < 1.0 else 1))
		if _speck(x, y, 11) < 0.6:
			return Canvas.shade("blossom", 1 if from.y < 1.0 else 0)
	return _turf("heath", x, y)


func _face(terrain: String, x: int, down: int, at_end: bool) -> Color:
	var ramp: String = {"cliff": "crag", "ruin": "stone", "rock": "cave"}[terrain]
	if at_end or down == FACE - 1:
		return Canvas.shade(ramp, 0)
	if terrain != "rock" and down > FACE - 2 - _speck(x, 0, 10) * 3.0:
		return Canvas.shade("moss", 1)
	var lit := Materials.brick_light(x, down) if terrain == "ruin" else _crag_light(x, down)
	var low := down > FACE * 0.62 + (x & 1)
	return Canvas.shade(ramp, 2 + (mini(lit, 0) - int(terrain != "ruin") if low else lit))


## Tall blocks of stone: the nearest of a few points, which repeat from tile to tile.
func _crag_light(x: int, y: int) -> int:
	var nearest := Vector2(99, 99)
	var second := 99.0
	for row in range(-1, 3):
		for column in range(-1, 4):
			var salt := _variant if column == 1 else 0
			var jitter := Canvas.chance(posmod(column, 3), row, salt)
			var point := Vector2((column + 0.2 + jitter * 0.6) * 16.0 / 3.0, (row + jitter) * 4.6)
			var from := Vector2(x, y * 0.5) - point
			second = minf(second, maxf(from.length(), nearest.length()))
			if from.length() < nearest.length():
				nearest = from
	if second - nearest.length() < 0.7:
		return -1
	return 1 if nearest.x + nearest.y < -0.8 else 0


func _palisade() -> void:
	var feet: Array[Vector2] = []
	if _has(Vector2i.UP):
		feet.append_array([Vector2(6, 3), Vector2(4, 8)])
	if _has(Vector2i.LEFT):
		feet.append(Vector2(0, 14))
	if _has(Vector2i.RIGHT):
		feet.append(Vector2(11, 14))
	feet.append(Vector2(5, 14))
	for foot in feet:
		var width := 6.0 if foot.x in [4.0, 5.0, 6.0] else 5.0
		var top := foot.y - 21.0 - floorf(_speck(int(foot.x), int(foot.y)) * 3.0)
		var middle := foot.x + width / 2.0
		_canvas.box("shadow", Rect2(foot.x, foot.y, width, 4))
		_canvas.polygon(
			"wood0",
			[
				Vector2(foot.x - 1, top + 1),
				Vector2(middle, top - 7),
				Vector2(foot.x + width + 1, top + 1)
			]
		)
		_canvas.box("wood0", Rect2(foot.x, top, width, foot.y - top + 1))
		Materials.post(_canvas, "wood", Rect2(foot.x + 1, top, width - 1, foot.y - top))
		_canvas.polygon(
			"wood4",
			[Vector2(foot.x, top + 1), Vector2(middle, top - 5), Vector2(foot.x + width, top + 1)]
		)
		for band: float in [6.0, 15.0]:
			_canvas.box("bark1", Rect2(foot.x, foot.y - band, width, 2))
			_canvas.box("cloth1", Rect2(foot.x + 1, foot.y - band, width - 2, 1))
