extends RefCounted
## Paints a section of a text file. Its lines hold strokes, parted by `;`:
##
##   box, post, bricks, planks, boards PAINT x y width height
##   oval, ball, rock, leaves PAINT x y radius [radius down]
##   poly, line, dots PAINT x y x y ...      rod PAINT width x y x y ...
##   ring PAINT x y radius width             bough, flame PAINT x y half-width height
##   rows x y ROW ROW ...                    pixels, by the letters of `key LETTER PAINT ...`
##   put SECTION x y                         another drawing      swap PAINT PAINT
##   outline                                 what comes after it has none
##
## A line that starts with `STATE:` is painted only in that state. Other words are the baker's.

const Canvas := preload("res://art/wilds/canvas.gd")
const Materials := preload("res://art/wilds/materials.gd")
const Sheet := preload("res://art/characters/sheet.gd")
const SHAPES: PackedStringArray = [
	"box",
	"post",
	"bricks",
	"planks",
	"boards",
	"oval",
	"ball",
	"rock",
	"leaves",
	"bough",
	"flame",
	"ring",
	"poly",
	"line",
	"dots"
]

var sheet: Sheet
var state := ""
## From 0 to 1 through a looping picture.
var turn := 0.0
## Turns and moves polygons, rods and lines.
var place := Transform2D.IDENTITY

var _key: Dictionary[String, String] = {}
var _outlined := false


func _init(folder: String) -> void:
	sheet = Sheet.new(folder)


## The whole picture, outlined.
func picture(section: String, size: Vector2i, origin := Vector2i.ZERO) -> Canvas:
	var canvas := Canvas.new(size, origin)
	_outlined = false
	paint(canvas, section)
	if not _outlined:
		canvas.outline()
	return canvas


func paint(canvas: Canvas, section: String, at := Vector2i.ZERO) -> void:
	canvas.origin += at
	for line in sheet.lines(section):
		if ":" in line and line.get_slice(":", 0) != state:
			continue
		for stroke in line.get_slice(":", line.count(":")).split(";", false):
			_stroke(canvas, Sheet.words(stroke))
	canvas.origin -= at


func _stroke(canvas: Canvas, words: PackedStringArray) -> void:
	match words[0]:
		"outline":
			canvas.outline()
			_outlined = true
		"put":
			paint(canvas, words[1], Vector2i(words[2].to_int(), words[3].to_int()))
		"swap":
			canvas.swaps[words[1]] = words[2]
		"key":
			for index in range(1, words.size(), 2):
				_key[words[index]] = words[index + 1]
		"rows":
			_rows(canvas, Vector2i(words[1].to_int(), words[2].to_int()), words.slice(3))
		"rod":
			canvas.rod(words[1], words[2].to_float(), place * _points(words.slice(3)))
		var shape:
			if shape in SHAPES:
				_shape(canvas, words[0], words[1], _points(words.slice(2)))


func _shape(canvas: Canvas, shape: String, color: String, points: PackedVector2Array) -> void:
	var area := Rect2(points[0], points[-1])
	match shape:
		"box":
			canvas.box(color, area)
		"post":
			Materials.post(canvas, color, area)
		"bricks":
			Materials.bricks(canvas, color, area)
		"planks", "boards":
			Materials.planks(canvas, color, area, int(shape == "boards"))
		"oval":
			canvas.oval(color, points[0], points[1])
		"ball":
			canvas.ball(color, points[0], points[1])
		"rock":
			Materials.rock(canvas, color, points[0], points[1])
		"leaves":
			Materials.leaves(canvas, color, points[0], points[1])
		"bough":
			Materials.bough(canvas, color, points[0], points[1])
		"flame":
			Materials.flame(canvas, color, points[0], points[1], turn)
		"ring":
			canvas.ring(color, points[0], points[1].x, points[1].y)
		"poly":
			canvas.polygon(color, place * points)
		"line":
			canvas.line(color, place * points)
		"dots":
			for point in points:
				canvas.dot(point, canvas.tone(color))


func _rows(canvas: Canvas, corner: Vector2i, rows: PackedStringArray) -> void:
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] != ".":
				canvas.dot(corner + Vector2i(x, y), canvas.tone(_key[rows[y][x]]))


## Numbers in pairs. An odd one at the end pairs with itself.
static func _points(words: PackedStringArray) -> PackedVector2Array:
	var points := PackedVector2Array()
	for index in range(0, words.size(), 2):
		var other := mini(index + 1, words.size() - 1)
		points.append(Vector2(words[index].to_float(), words[other].to_float()))
	return points
