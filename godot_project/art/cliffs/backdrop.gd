extends RefCounted
## Paints the far views of the cliffs. All but the sun repeat sideways.

const Canvas := preload("res://art/wilds/canvas.gd")
const FOLDER := "res://scenes/cliffs/backdrop/"
const WIDE := 768
## Each band's paint, and the pixels from the horizon at which it ends.
const SKY: Dictionary[String, int] = {
	"sunset2": 7, "sunset1": 20, "sunset0": 36, "dusk4": 56, "dusk3": 80, "dusk2": 106, "dusk1": 140
}
const SEA: Dictionary[String, int] = {"sea4": 9, "sea3": 34, "sea2": 80, "sea1": 150}
## Of each stack of rock: its middle, half its width, and its height.
const ISLES: Array[Vector3i] = [
	Vector3i(60, 50, 17),
	Vector3i(105, 26, 27),
	Vector3i(150, 7, 12),
	Vector3i(390, 9, 15),
	Vector3i(560, 60, 12),
	Vector3i(620, 34, 22),
	Vector3i(668, 6, 14)
]
const STACKS: Array[Vector3i] = [
	Vector3i(70, 22, 92),
	Vector3i(104, 11, 48),
	Vector3i(250, 8, 26),
	Vector3i(395, 13, 58),
	Vector3i(440, 34, 118),
	Vector3i(484, 15, 74),
	Vector3i(640, 12, 40),
	Vector3i(664, 6, 18)
]


func bake() -> void:
	var pictures: Dictionary[String, Canvas] = {
		"sky": _sky(),
		"sun": _sun(),
		"clouds": _clouds(),
		"sea": _sea(),
		"isles": _stacks(ISLES, 32, ["dusk4", "haze4", "haze3", "haze4"]),
		"stacks": _stacks(STACKS, 132, ["haze4", "haze2", "haze1", "sea2"]),
		"surf": _surf(),
	}
	for title in pictures:
		pictures[title].image.save_png(FOLDER + title + ".png")


func _sky() -> Canvas:
	var canvas := Canvas.new(Vector2i(256, 400))
	for y in 400:
		for x in 256:
			var paint := _band(SKY, "dusk0", x, 399 - y)
			if y < 320 and Canvas.chance(x, y) < 0.003:
				paint = "white2" if Canvas.chance(y, x) < 0.3 else "haze3"
			canvas.dot(Vector2i(x, y), canvas.tone(paint))
	return canvas


## The sun on the horizon, which is the picture's middle, and its path on the water.
func _sun() -> Canvas:
	var canvas := Canvas.new(Vector2i(120, 160), Vector2i(60, 80))
	canvas.oval("sunset2", Vector2(0, -10), Vector2(29, 28))
	canvas.oval("sunset3", Vector2(0, -10), Vector2(22, 22))
	canvas.oval("sunset4", Vector2(0, -10), Vector2(19, 19))
	canvas.box("none", Rect2(-60, 0, 120, 80))
	for y in range(0, 70, 2):
		for glint in 3 - floori(y / 28.0):
			var middle := (Canvas.chance(y, glint) - 0.5) * (26.0 + y * 0.7)
			var half := 1.0 + Canvas.chance(glint, y, 1) * maxf(13.0 - y * 0.2, 3.0)
			var paint := "sunset%d" % maxi(3 - floori(y / 14.0), 0)
			canvas.box(paint, Rect2(middle - half, y, half * 2.0, 1))
	return canvas


## Long banks of puffs, lit from beneath.
func _clouds() -> Canvas:
	var canvas := Canvas.new(Vector2i(WIDE, 130))
	for bank in 11:
		var y := 26.0 + fposmod(bank * 41.0, 92.0)
		var half := 66.0 - y * 0.25 + Canvas.chance(bank, 0) * 26.0
		var paints := ["dusk4", "haze3", "haze1"] if y < 62.0 else ["sunset2", "sunset0", "haze4"]
		for layer in 3:
			for puff in 13:
				var along := puff / 6.0 - 1.0
				var tall := (
					(1.1 - absf(along)) * (19.0 - y * 0.1) * (0.5 + Canvas.chance(bank, puff))
				)
				var radii := Vector2(half * 0.17 - layer * 0.8, maxf(tall * 0.6, 1.6))
				var x := bank * WIDE / 11.0 + along * half
				for wrap: int in [-WIDE, 0, WIDE]:
					canvas.oval(
						paints[layer], Vector2(x + wrap, y - radii.y * 0.6 - layer * 1.6), radii
					)
	return canvas


func _sea() -> Canvas:
	var canvas := Canvas.new(Vector2i(256, 400))
	for y in 400:
		var length := 4 << mini(floori(y / 36.0), 2)
		for x in 256:
			var wave := Canvas.chance(floori(float(posmod(x + y * 37, 256)) / length), y)
			var shift := -26 if wave < 0.05 else (14 if wave > 0.93 else 0)
			canvas.dot(Vector2i(x, y), canvas.tone(_band(SEA, "sea0", x >> 2, y + shift)))
	return canvas


## The paints are of the lit rim, the face, the shade and the reflection.
func _stacks(stacks: Array[Vector3i], tall: int, paints: PackedStringArray) -> Canvas:
	var canvas := Canvas.new(Vector2i(WIDE, tall + 16), Vector2i(0, tall))
	for stack in stacks:
		for y in range(-stack.z, 0):
			var down := float(y + stack.z) / stack.z
			var ledge := floori((y + stack.x) / 9.0)
			var half := stack.y * (0.55 + 0.45 * down) * minf(0.45 + (y + stack.z) * 0.14, 1.0)
			var left := roundi(stack.x - half - Canvas.chance(ledge, stack.x) * 4.0)
			var right := roundi(stack.x + half + Canvas.chance(ledge, stack.y) * 4.0)
			for x in range(left, right):
				var crack := Canvas.chance(floori(x / 3.0), floori((y + (x >> 2) * 5) / 14.0))
				var across := float(x - left) / (right - left) + (crack - 0.5) * 0.55
				var step := 0 if x - left < 1 + int(crack > 0.5) or y == -stack.z else 1
				canvas.dot(
					Vector2i(x, y), canvas.tone(paints[2 if step and across > 0.45 else step])
				)
		for y in range(1, mini(stack.z >> 2, 16), 2):
			var half := stack.y * (1.0 - y / 22.0) + Canvas.chance(y, stack.x) * 5.0
			canvas.box(paints[3], Rect2(stack.x - half, y, half * 2.0, 1))
		canvas.box("sea4", Rect2(stack.x - stack.y - 6, 0, stack.y * 2 + 12, 1))
	return canvas


## The water at the foot of the cliffs.
func _surf() -> Canvas:
	var canvas := Canvas.new(Vector2i(96, 64))
	for x in 96:
		var crest := roundi(3.0 + sin(x * TAU / 48.0) * 1.6 + sin(x * TAU / 32.0))
		for y in range(crest, 64):
			var depth := y - crest
			var paint := _band({"sea3": 4, "sea2": 12, "sea1": 24}, "sea0", x, depth)
			if depth < 1 + int(Canvas.chance(x >> 1, 0) > 0.5):
				paint = "white3"
			elif depth < 20 and Canvas.chance(x >> 2, y) < 0.04:
				paint = "sea4"
			canvas.dot(Vector2i(x, y), canvas.tone(paint))
	return canvas


## Bands meet in two rows of checks.
static func _band(bands: Dictionary[String, int], beyond: String, x: int, distance: int) -> String:
	for paint in bands:
		if distance + ((x + distance) & 1) * 3 < bands[paint]:
			return paint
	return beyond
