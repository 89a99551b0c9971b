extends RefCounted
## The ground of each place. It is level wherever fighters walk, and stays below y = 0.02.

const Paints := preload("res://art/places/paints.gd")
const EARTH := Color("9c8662")
const VERGE := Color("668240")
const PAVING: Array[Color] = [Color("a39a8a"), Color("968f85"), Color("aca08c"), Color("8d867c")]

## Ellipses (x, z, radius in x, radius in z) where no grass grows.
var _bare: Array[Vector4] = []
## Circles (x, z, radius) in which the grass gives way to another colour.
var _tints: Dictionary[Vector3, Color] = {}


func village_ground(mesh: LowPoly) -> void:
	_meadow(mesh, 56.0, 2.4, 24.0, Color("56803f"), Color("7a9645"))
	for end: Vector2 in [Vector2(0, -30), Vector2(-30, 0), Vector2(30, 0), Vector2(5, 22)]:
		_path(mesh, end, 1.6, EARTH)
	_yard(mesh, Vector2(0, -1.5), Vector2(7.4, 6.2), EARTH)
	mesh.place.origin.z = -1.5
	_paving(mesh, 0.0, 5, 0.62, PAVING, 0.0)
	_paving(mesh, 3.1, 3, 0.62, PAVING, 0.5)
	mesh.place.origin.z = 0.0
	for tree: Vector2 in [Vector2(-2.5, -9.5), Vector2(8, -8), Vector2(-11, 3), Vector2(3, 3)]:
		_fallen_leaves(mesh, tree, 40)
	_litter(mesh, 18.0, 1400, Color("86ad48"), 0.22)


func training_ground(mesh: LowPoly) -> void:
	var sand := Color("9c8660")
	_meadow(mesh, 48.0, 2.4, 20.0, Color("4c7a44"), Color("6a8e48"))
	_path(mesh, Vector2(0, -22), 1.5, sand)
	_yard(mesh, Vector2.ZERO, Vector2(7.6, 5.8), sand)
	for radius: float in [2.5, 5.0]:
		_paving(mesh, radius, 1, 0.2, [Paints.LINEN.darkened(0.28)], 0.0)
	_litter(mesh, 14.0, 650, Color("7fae4d"), 0.18)


func duel_floor(mesh: LowPoly) -> void:
	var slate: Array[Color] = [Color("8b8489"), Color("827c84"), Color("938a8a"), Color("7c7680")]
	_meadow(mesh, 56.0, 2.8, 19.0, Color("4c6444"), Color("6b7545"))
	_path(mesh, Vector2(0, -26), 2.0, Color("75655a"))
	_clearing(mesh, Vector2.ZERO, Vector2(13.2, 13.2), Color("5e5459"))
	_paving(mesh, 0.0, 1, 0.9, [Color("b0925a")], 0.0)
	_paving(mesh, 0.9, 3, 1.1, slate, 0.0)
	_paving(mesh, 4.2, 1, 0.4, [Color("b0925a")], 0.0)
	_paving(mesh, 4.6, 6, 1.1, slate, 0.02)
	_paving(mesh, 11.2, 1, 0.7, [Color("8a5a52")], 0.0)
	_litter(mesh, 20.0, 550, Color("6d8549"), 0.0)


func battlefield_ground(mesh: LowPoly) -> void:
	var mud := Color("847558")
	_meadow(mesh, 96.0, 4.0, 52.0, Color("6b7c42"), Color("9c9450"))
	for end: Vector2 in [Vector2(0, -54), Vector2(6, 54), Vector2(-54, -8), Vector2(54, 10)]:
		_path(mesh, end, 2.2, mud)
	for scar in 34:
		var radius := mesh.random.randf_range(1.5, 4.0)
		_clearing(mesh, Vector2(mesh.spread(44), mesh.spread(44)), Vector2(1.3, 1) * radius, mud)
	_litter(mesh, 48.0, 2000, Color("a0a252"), 0.04)


## The town to the south, a frozen mere to the west, a mill to the east and ruins to the north.
func marches_ground(mesh: LowPoly) -> void:
	var slate: Array[Color] = [Color("8b8489"), Color("827c84"), Color("938a8a"), Color("7c7680")]
	_tints = {
		Vector3(-32, -8, 25): Color("a9b8c0"),
		Vector3(33, 0, 24): Color("96994a"),
		Vector3(0, -42, 28): Color("66684f"),
	}
	_meadow(mesh, 84.0, 2.4, 52.0, Color("56803f"), Color("7a9645"))
	for road: Vector4 in [Vector4(0, 38, 0, -62), Vector4(0, 6, 36, -8), Vector4(0, 4, -17, -6)]:
		mesh.place.origin = Vector3(road.x, 0, road.y)
		_path(mesh, Vector2(road.z, road.w), 1.6, EARTH)
	mesh.place.origin = Vector3(0, 0, 38)
	_yard(mesh, Vector2.ZERO, Vector2(9.0, 6.0), EARTH)
	_paving(mesh, 0.0, 5, 0.62, PAVING, 0.0)
	_paving(mesh, 3.1, 3, 0.62, PAVING, 0.5)
	for tree: Vector2 in [Vector2(-12, 1), Vector2(12, 2), Vector2(4, -12)]:
		_fallen_leaves(mesh, tree, 40)
	mesh.place.origin = Vector3(39, 0, -2)
	_yard(mesh, Vector2.ZERO, Vector2(6.0, 4.0), EARTH)
	mesh.place.origin = Vector3(-31, 0, -8)
	_yard(mesh, Vector2.ZERO, Vector2(12.0, 10.0), Color("7eaac2"), Color("c0ced6"))
	mesh.place.origin = Vector3(0, 0, -38)
	_clearing(mesh, Vector2.ZERO, Vector2(14.5, 14.5), Color("5e5459"))
	_paving(mesh, 0.0, 4, 1.1, slate, 0.0)
	_paving(mesh, 4.4, 1, 0.4, [Color("b0925a")], 0.0)
	_paving(mesh, 4.8, 8, 1.15, slate, 0.08)
	mesh.place.origin = Vector3.ZERO
	_litter(mesh, 52.0, 5200, Color("86ad48"), 0.16)


func harvest_ring(mesh: LowPoly) -> void:
	_meadow(mesh, 44.0, 3.2, 19.0, Color("8f9440"), Color("b5a04a"))
	_yard(mesh, Vector2.ZERO, Vector2(9.5, 9.5), Color("ad9058"), Color("8f9440"))
	for tree: Vector2 in [Vector2(-9, -8), Vector2(9, -7), Vector2(0, 9)]:
		_fallen_leaves(mesh, tree, 50)
	_litter(mesh, 17.0, 420, Color("c2b04e"), 0.1)


func frozen_mere(mesh: LowPoly) -> void:
	_meadow(mesh, 44.0, 3.2, 18.0, Color("a9b8c0"), Color("c4d0d8"))
	_yard(mesh, Vector2.ZERO, Vector2(11.5, 11.5), Color("6e9cb8"), Color("c0ced6"))


func cinder_pit(mesh: LowPoly) -> void:
	var basalt: Array[Color] = [Color("625858"), Color("6b5e5a"), Color("595258")]
	_meadow(mesh, 44.0, 3.2, 15.0, Color("3e3438"), Color("54403a"))
	_clearing(mesh, Vector2.ZERO, Vector2(12.6, 12.6), Color("7a3520"), Color("3e3438"))
	_paving(mesh, 0.0, 7, 1.75, basalt, 0.0)


func cloister_floor(mesh: LowPoly) -> void:
	_meadow(mesh, 44.0, 3.2, 18.0, Color("3f6e48"), Color("5a8448"))
	_clearing(mesh, Vector2.ZERO, Vector2(12.4, 12.4), Color("56744a"))
	_paving(mesh, 0.0, 9, 1.3, PAVING, 0.05)
	_litter(mesh, 18.0, 380, Color("6fa24d"), 0.3)


func stockade_floor(mesh: LowPoly) -> void:
	_meadow(mesh, 44.0, 3.2, 18.0, Color("4a5c3c"), Color("5e6840"))
	_path(mesh, Vector2(0, -24), 1.8, Color("75604a"))
	_yard(mesh, Vector2.ZERO, Vector2(9.6, 9.6), Color("75604a"))
	_litter(mesh, 16.0, 360, Color("6d8549"), 0.0)


func quarry_floor(mesh: LowPoly) -> void:
	_meadow(mesh, 44.0, 3.2, 13.5, Color("9a7454"), Color("b08a60"))
	_yard(mesh, Vector2.ZERO, Vector2(11.8, 11.8), Color("b09a7a"), Color("9a7454"))
	_litter(mesh, 11.0, 300, Color("9c9450"), 0.0)


func _tinted(color: Color, at: Vector3) -> Color:
	for circle in _tints:
		var metres := Vector2(at.x - circle.x, at.z - circle.y).length()
		color = color.lerp(_tints[circle], 1.0 - smoothstep(circle.z * 0.7, circle.z, metres))
	return color


func _meadow(
	mesh: LowPoly, half: float, cell: float, level: float, lush: Color, dry: Color
) -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.07
	var count := ceili(half * 2.0 / cell)
	var points: Array[Vector3] = []
	for row in count + 1:
		for column in count + 1:
			var x := column * cell - half + mesh.spread(cell * 0.3)
			var z := row * cell - half + mesh.spread(cell * 0.3)
			var beyond := maxf(maxf(absf(x), -z) - level, 0.0)
			points.append(Vector3(x, beyond * (0.2 + noise.get_noise_2d(x, z) * 0.2) - 0.04, z))
	mesh.mottle = 0.02
	for row in count:
		for column in count:
			var first := row * (count + 1) + column
			for third: int in [first + 1, first + count + 1]:
				var at := points[third]
				var color := lush.lerp(dry, 0.5 + noise.get_noise_2d(at.x, at.z))
				color = _tinted(color, at)
				mesh.face([points[first], points[first + count + 2], at], Vector3.UP, color)


func _clearing(mesh: LowPoly, center: Vector2, radii: Vector2, color: Color, edge := VERGE) -> void:
	var sides := 8 + int(radii.x * 3.0)
	var ragged := 0.3 / radii.x
	var verge := color.lerp(edge, 0.45)
	mesh.mottle = 0.0
	mesh.patch(Vector3(center.x, -0.025, center.y), radii + Vector2(0.5, 0.5), verge, sides, ragged)
	mesh.patch(Vector3(center.x, -0.012, center.y), radii, color, sides, ragged)
	var placed := mesh.place * Vector3(center.x, 0, center.y)
	_bare.append(Vector4(placed.x, placed.z, radii.x, radii.y))


## A clearing with facets, for where the camera looks longest.
func _yard(mesh: LowPoly, center: Vector2, radii: Vector2, color: Color, edge := VERGE) -> void:
	_clearing(mesh, center, radii, color, edge)
	var points := PackedVector2Array()
	for index in 130:
		var spoke := Vector2.from_angle(index * 2.4 + mesh.spread(0.08))
		points.append(center + spoke * radii * sqrt(index / 135.0))
	var triangles := Geometry2D.triangulate_delaunay(points)
	mesh.mottle = 0.028
	for first in range(0, triangles.size(), 3):
		var corners: Array[Vector3] = []
		for index in triangles.slice(first, first + 3):
			corners.append(Vector3(points[index].x, -0.007, points[index].y))
		mesh.face(corners, Vector3.UP, color)


func _fallen_leaves(mesh: LowPoly, center: Vector2, count: int) -> void:
	for leaf in count:
		var at := Vector3(
			mesh.random.randfn(center.x, 2.2), 0.012, mesh.random.randfn(center.y, 2.0)
		)
		mesh.patch(at, Vector2(0.1, 0.07), mesh.pick(Paints.AUTUMN).darkened(0.12), 4, 0.3)


func _path(mesh: LowPoly, end: Vector2, radius: float, color: Color) -> void:
	var steps := ceili(end.length() / radius)
	for step in steps:
		var bend := end.normalized().orthogonal() * sin(step * 0.7) * 0.35
		_clearing(mesh, end * step / steps + bend, Vector2.ONE * radius, color)


func _paving(
	mesh: LowPoly, inner: float, rings: int, width: float, colors: Array[Color], missing: float
) -> void:
	mesh.mottle = 0.03
	for ring in rings:
		var near := inner + ring * width + 0.03
		var far := near + width - 0.06
		var count := ceili(TAU * far / maxf(width * 1.35, 0.6))
		for stone in count:
			if mesh.random.randf() < missing * (1.0 + ring * 0.35):
				continue
			var left := Vector3.BACK.rotated(Vector3.UP, TAU * stone / count + ring)
			var right := left.rotated(Vector3.UP, TAU / count - 0.06 / far)
			var corners: Array[Vector3] = [left * near, left * far, right * far, right * near]
			mesh.face(corners, Vector3.UP, mesh.pick(colors))


func _litter(mesh: LowPoly, half: float, count: int, grass: Color, flowers: float) -> void:
	for item in count:
		var at := Vector3(mesh.spread(half), -0.03, mesh.spread(half))
		if not _is_bare(at):
			var blades := _tinted(grass, at).darkened(mesh.spread(0.15))
			_tuft(mesh, at, blades, mesh.random.randf() < flowers)
		elif item % 4 == 0:
			var size := mesh.random.randf_range(0.07, 0.17)
			mesh.post(at, 0.05, Vector2(size * 1.3, size * 0.7), mesh.pick(Paints.STONES), 5)


func _tuft(mesh: LowPoly, at: Vector3, color: Color, flowering: bool) -> void:
	for blade: float in [-1.0, 0.0, 1.0]:
		var root := at + Vector3(blade * 0.07, 0, mesh.spread(0.06))
		var tip := root + Vector3(blade * 0.12, 0.26 + mesh.spread(0.09), -0.12)
		var half := Vector3.RIGHT * 0.045
		mesh.face([root - half, root + half, tip], Vector3.BACK, color)
		if flowering and blade != 0.0:
			mesh.patch(tip, Vector2(0.075, 0.075), Paints.PETALS[posmod(int(at.x / 3.0), 4)], 5)


func _is_bare(at: Vector3) -> bool:
	for area in _bare:
		if Vector2((at.x - area.x) / area.z, (at.z - area.y) / area.w).length() < 1.0:
			return true
	return false
