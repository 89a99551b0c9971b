extends RefCounted
## Shapes with a grain of their own: foliage, rock, masonry, timber and flame.

const Canvas := preload("res://art/wilds/canvas.gd")


## A crown of small tufts, each lit by itself and by where it sits in the crown.
static func leaves(canvas: Canvas, paint: String, centre: Vector2, radii: Vector2) -> void:
	canvas.oval(paint + "0", centre, radii - Vector2.ONE)
	var salt := int(centre.x * 7.0 + centre.y + radii.x * 31.0)
	for row in range(ceili(radii.y / 3.5), -ceili(radii.y / 3.5) - 1, -1):
		for column in range(-ceili(radii.x / 5.0), ceili(radii.x / 5.0) + 1):
			var jitter := Vector2(
				Canvas.chance(column, row, salt), Canvas.chance(row, column, salt)
			)
			var offset := (
				Vector2(column * 5.0 + (row & 1) * 2.5 - 2.0, row * 3.5 - 1.0) + jitter * 2.0
			)
			if (offset / (radii - Vector2(1.5, 1.5))).length() > 1.0:
				continue
			var tuft := centre + offset
			var broad := Canvas.roundness(offset / radii) * 2.0 - 0.65
			var light := func(at: Vector2) -> int:
				return roundi(broad - (at.y - tuft.y) * 0.42 - (at.x - tuft.x) * 0.14)
			canvas.oval(paint, tuft, Vector2(3.4, 2.9), light)


## One tier of a conifer, with a ragged hem.
static func bough(canvas: Canvas, paint: String, tip: Vector2, size: Vector2) -> void:
	var holds := func(at: Vector2) -> bool:
		var from := (at - tip) / size
		var hem := 1.0 - 0.22 * from.x * from.x - pingpong(at.x, 2.5) / size.y
		return absf(from.x) <= pow(from.y, 1.15) + 0.06 and from.y < hem
	var light := func(at: Vector2) -> int:
		var from := (at - tip) / size
		var streak := Canvas.chance(floori(at.x / 2.0), floori(at.y / 3.0)) * 0.8
		return roundi(-from.x * 1.5 + from.y * 1.7 - 1.6 + streak)
	canvas.fill(paint, Rect2(tip.x - size.x - 1, tip.y, size.x * 2 + 2, size.y), holds, light)


## A stone with a flat top and a few planes round it.
static func rock(canvas: Canvas, paint: String, centre: Vector2, radii: Vector2) -> void:
	var corners := PackedVector2Array()
	for index in 8:
		var reach := 0.92 + 0.2 * Canvas.chance(index, int(centre.x), int(radii.x))
		corners.append(centre + Vector2.from_angle((index + 0.4) * TAU / 8.0) * radii * reach)
	var holds := func(at: Vector2) -> bool: return Geometry2D.is_point_in_polygon(at, corners)
	var light := func(at: Vector2) -> int:
		var from := (at - centre) / radii
		if from.y + absf(from.x + 0.15) * 0.55 < -0.05:
			return 1
		return -1 if from.x > 0.2 - from.y * 0.2 or from.y > 0.68 else 0
	canvas.fill(paint, Rect2(centre - radii, radii * 2.0).grow(2.0), holds, light)


static func brick_light(x: int, y: int, size := Vector2i(8, 5)) -> int:
	var row := floori(float(y) / size.y)
	var along := x + (row & 1) * (size.x >> 1)
	if posmod(y, size.y) == size.y - 1 or posmod(along, size.x) == size.x - 1:
		return -1
	var pale := Canvas.chance(posmod(floori(float(along) / size.x), 2), row, 3) > 0.7
	return 1 if posmod(y, size.y) == 0 or (pale and posmod(along, size.x) < 3) else 0


static func bricks(canvas: Canvas, paint: String, area: Rect2) -> void:
	var light := func(at: Vector2) -> int:
		return brick_light(int(at.x - area.position.x), int(at.y - area.position.y))
	canvas.fill(paint, area, area.has_point, light)


## Boards four pixels wide, which lie along the axis.
static func planks(canvas: Canvas, paint: String, area: Rect2, axis: int) -> void:
	var light := func(at: Vector2) -> int:
		var from := Vector2i(at - area.position)
		var knot := Canvas.chance((from[axis] + from[1 - axis] * 2) >> 2, from[1 - axis]) > 0.85
		return [1, 0, 1 if knot else 0, -1][from[1 - axis] % 4]
	canvas.fill(paint, area, area.has_point, light)


## An upright cylinder.
static func post(canvas: Canvas, paint: String, area: Rect2) -> void:
	var light := func(at: Vector2) -> int:
		var across := (at.x - area.position.x) / area.size.x
		return 1 if across < 0.3 else (0 if across < 0.68 else -1)
	canvas.fill(paint, area, area.has_point, light)


## `turn` runs from 0 to 1 through the flicker.
static func flame(canvas: Canvas, paint: String, foot: Vector2, size: Vector2, turn: float) -> void:
	for layer in 4:
		var scaled := size * (1.0 - layer * 0.23)
		scaled.y *= 1.0 + 0.12 * sin(turn * TAU * 2.0 + foot.x + 1.0)
		var holds := func(at: Vector2) -> bool:
			var up := (foot.y - at.y) / scaled.y
			var sway := sin(up * 5.0 - turn * TAU + foot.x) * up * size.x * 0.35
			return up < 1.0 and absf(at.x - foot.x - sway) < scaled.x * sin(pow(up, 0.5) * PI)
		var bounds := Rect2(foot.x - size.x * 2, foot.y - size.y * 2, size.x * 4, size.y * 2)
		canvas.fill(paint + str(layer + 1), bounds, holds)
