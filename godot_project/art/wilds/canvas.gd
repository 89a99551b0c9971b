extends RefCounted
## A small picture, painted in shapes that shade themselves, lit from the upper left.
## A paint is a name from the palette: `wood` is bevelled, `wood-` and `wood+` are a shade darker
## and lighter, and `wood0` to `wood4` are flat.

const Sheet := preload("res://art/characters/sheet.gd")
const SHADOW := Color(0.06, 0.08, 0.16, 0.3)
const SIDES: Array[Vector2i] = [Vector2i.DOWN, Vector2i.RIGHT, Vector2i.LEFT, Vector2i.UP]
const LIGHT := Vector3(-0.45, -0.65, 0.6)

static var _ramps: Dictionary[String, PackedColorArray] = {}

var image: Image
## Where (0, 0) lies in the image.
var origin: Vector2i
## Paints that stand in for others, such as an outfit's colours.
var swaps: Dictionary[String, String] = {}


func _init(size: Vector2i, zero := Vector2i.ZERO) -> void:
	image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	origin = zero


static func shade(ramp: String, step: int) -> Color:
	if _ramps.is_empty():
		for line in Sheet.new("res://art/wilds/palette").lines("palette"):
			var words := Sheet.words(line)
			_ramps[words[0]] = PackedColorArray(Array(words.slice(1)))
	assert(_ramps.has(ramp), "There is no paint '%s'" % ramp)
	return _ramps[ramp][clampi(step, 0, 4)]


## The same number from 0 to 1 for the same three integers.
static func chance(x: int, y: int, salt := 0) -> float:
	return (hash(Vector3i(x, y, salt)) % 1000) / 1000.0


func tone(paint: String, lit := 0) -> Color:
	if paint == "none":
		return Color(0, 0, 0, 0)
	if paint == "shadow":
		return SHADOW
	var ramp := paint.rstrip("+-01234")
	var step := 2 + lit + paint.count("+") - paint.count("-")
	return shade(swaps.get(ramp, ramp), paint[-1].to_int() if paint[-1].is_valid_int() else step)


func dot(at: Vector2i, color: Color) -> void:
	if Rect2i(Vector2i.ZERO, image.get_size()).has_point(at + origin):
		image.set_pixelv(at + origin, color)


func is_solid(at: Vector2i) -> bool:
	var inside := Rect2i(Vector2i.ZERO, image.get_size()).has_point(at + origin)
	return inside and image.get_pixelv(at + origin).a > 0.9


## Paints the pixels whose centres `holds` accepts, shaded by `light` or else bevelled.
func fill(paint: String, bounds: Rect2, holds: Callable, light := Callable()) -> void:
	for y in range(floori(bounds.position.y), ceili(bounds.end.y)):
		for x in range(floori(bounds.position.x), ceili(bounds.end.x)):
			var at := Vector2(x + 0.5, y + 0.5)
			if holds.call(at):
				dot(Vector2i(x, y), tone(paint, light.call(at) if light else _bevel(at, holds)))


func box(paint: String, area: Rect2) -> void:
	fill(paint, area, area.has_point)


func oval(paint: String, centre: Vector2, radii: Vector2, light := Callable()) -> void:
	var holds := func(at: Vector2) -> bool: return ((at - centre) / radii).length() <= 1.0
	fill(paint, Rect2(centre - radii, radii * 2.0), holds, light)


func ball(paint: String, centre: Vector2, radii: Vector2) -> void:
	var light := func(at: Vector2) -> int:
		var lit := roundness((at - centre) / radii)
		return 1 if lit > 0.8 else (0 if lit > 0.2 else -1)
	oval(paint, centre, radii, light)


func ring(paint: String, centre: Vector2, radius: float, width: float) -> void:
	var holds := func(at: Vector2) -> bool:
		return absf(at.distance_to(centre) - radius + width / 2.0) <= width / 2.0
	fill(paint, Rect2(centre, Vector2.ZERO).grow(radius), holds)


func polygon(paint: String, points: PackedVector2Array) -> void:
	var holds := func(at: Vector2) -> bool: return Geometry2D.is_point_in_polygon(at, points)
	fill(paint, _bounds(points), holds)


func rod(paint: String, width: float, points: PackedVector2Array) -> void:
	var holds := func(at: Vector2) -> bool:
		for index in points.size() - 1:
			var near := Geometry2D.get_closest_point_to_segment(
				at, points[index], points[index + 1]
			)
			if near.distance_to(at) <= width / 2.0:
				return true
		return false
	fill(paint, _bounds(points).grow(width), holds)


func line(paint: String, points: PackedVector2Array) -> void:
	for index in points.size() - 1:
		for at in Geometry2D.bresenham_line(points[index].floor(), points[index + 1].floor()):
			dot(at, tone(paint))


## Rings all that is solid in a dark shade of its own colour.
func outline() -> void:
	var edges: Dictionary[Vector2i, Color] = {}
	var used := image.get_used_rect().grow(1)
	for y in range(used.position.y, used.end.y):
		for x in range(used.position.x, used.end.x):
			var at := Vector2i(x, y) - origin
			if is_solid(at):
				continue
			for side in SIDES:
				if is_solid(at + side):
					var inner := image.get_pixelv(at + side + origin)
					edges[at] = shade("ink", 0).lerp(inner, 0.2)
					break
	for at in edges:
		dot(at, edges[at])


## Lays another picture over this one, with its own (0, 0) at `at`.
func stamp(other: RefCounted, at := Vector2i.ZERO) -> void:
	var whole := Rect2i(Vector2i.ZERO, other.image.get_size())
	image.blend_rect(other.image, whole, origin + at - other.origin)


## How much light falls on a point of a ball of radius 1, from -1 to 1.
static func roundness(at: Vector2) -> float:
	return Vector3(at.x, at.y, sqrt(maxf(1.0 - at.length_squared(), 0.0))).dot(LIGHT)


static func _bevel(at: Vector2, holds: Callable) -> int:
	var lit := 0
	for side in SIDES:
		if not holds.call(at + Vector2(side)):
			lit -= side.x + side.y
	return signi(lit)


static func _bounds(points: PackedVector2Array) -> Rect2:
	var bounds := Rect2(points[0], Vector2.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return bounds
