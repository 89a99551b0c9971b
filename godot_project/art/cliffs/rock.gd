extends RefCounted
## Paints a rock face that repeats both ways: once in the light, once in shade and once in the dark,
## one under another. Alpha holds a number for each stone, so that whole stones fall into shade.

const Canvas := preload("res://art/wilds/canvas.gd")
const SIZE := 192
const STONE := Vector2i(16, 12)
## For each light, the paints of a crack and of a stone's underside, face, top and glint.
const LIGHTS: Array[Array] = [
	["crag0", "crag1", "crag2", "crag3", "crag4"],
	["chasm2", "crag0", "crag1", "crag1", "crag2"],
	["chasm1", "chasm2", "chasm3", "chasm3", "chasm4"],
]


static func paint() -> Image:
	var canvas := Canvas.new(Vector2i(SIZE, SIZE * LIGHTS.size()))
	var stones := PackedInt32Array()
	for index in SIZE * SIZE:
		stones.append(_stone_at(Vector2i(index % SIZE, floori(float(index) / SIZE))))
	for y in SIZE:
		for x in SIZE:
			var step := _step(stones, x, y)
			var alpha := 0.5 + Canvas.chance(stones[y * SIZE + x], 0) / 2.0
			for light in LIGHTS.size():
				canvas.dot(
					Vector2i(x, y + light * SIZE), Color(canvas.tone(LIGHTS[light][step]), alpha)
				)
	return canvas.image


static func _step(stones: PackedInt32Array, x: int, y: int) -> int:
	var own := stones[y * SIZE + x]
	var ends := func(right: int, down: int) -> bool:
		return stones[posmod(y + down, SIZE) * SIZE + posmod(x + right, SIZE)] != own
	if ends.call(0, 1) or ends.call(1, 0):
		return 0
	if ends.call(0, -1):
		return 4 if Canvas.chance(own, 1) > 0.35 else 3
	if ends.call(1, 3) or ends.call(2, 0):
		return 1
	if ends.call(-1, -3) or ends.call(-1, 0):
		return 3
	return 1 if Canvas.chance(x >> 1, y, 5) < 0.03 else 2


## The nearest of a jittered grid of seeds, by a measure that makes blocks and not cobbles.
static func _stone_at(at: Vector2i) -> int:
	var count := Vector2i(Vector2(SIZE, SIZE) / Vector2(STONE))
	var nearest := 0
	var least := INF
	for around in 9:
		var cell := Vector2i(Vector2(at) / Vector2(STONE))
		cell += Vector2i(around % 3 - 1, floori(around / 3.0) - 1)
		var id := posmod(cell.y, count.y) * count.x + posmod(cell.x, count.x)
		var jitter := Vector2(Canvas.chance(id, 2), 0.15 + Canvas.chance(id, 3) * 0.7)
		var gap := (Vector2(at) / Vector2(STONE) - Vector2(cell) - jitter).abs()
		var distance := maxf(gap.x, gap.y) + gap.length() * 0.6 + Canvas.chance(id, 4) * 0.4
		if distance < least:
			least = distance
			nearest = id
	return nearest
