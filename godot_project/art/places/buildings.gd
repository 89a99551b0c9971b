extends RefCounted
## Houses, walls and whatever else is built to stay. Fronts face +Z.

const Paints := preload("res://art/places/paints.gd")
const STOREY := 2.3


func cottage(mesh: LowPoly) -> void:
	_house(mesh, Vector2(5.6, 4.2), 1, Color("b8954e"), Paints.BLUE)


func farmhouse(mesh: LowPoly) -> void:
	_house(mesh, Vector2(7.0, 4.6), 1, Color("a4553c"), Color("4d8062"))


func inn(mesh: LowPoly) -> void:
	_house(mesh, Vector2(7.0, 5.0), 2, Color("4f6a86"), Paints.RED)
	mesh.beam(Vector3(1.4, 2.6, 2.5), Vector3(1.4, 2.6, 3.7), 0.1, Paints.TIMBER)
	mesh.tube(Vector3(1.36, 2.15, 3.3), Vector3(1.44, 2.15, 3.3), Vector2(0.4, 0.4), Paints.GOLD)


func well(mesh: LowPoly) -> void:
	for course in 3:
		for stone in 10:
			var turn := Basis(Vector3.UP, TAU * (stone + course / 2.0) / 10.0)
			var center := turn.z * 0.85 + Vector3.UP * (0.14 + course * 0.27)
			mesh.box(center, Vector3(0.58, 0.26, 0.3), mesh.pick(Paints.STONES), turn)
	mesh.patch(Vector3.UP * 0.5, Vector2(0.8, 0.8), Paints.WATER)
	for side: float in [-0.85, 0.85]:
		mesh.block(Vector3(side, 0.8, 0), Vector3(0.15, 1.5, 0.15), Paints.TIMBER)
	mesh.tube(Vector3(-1.1, 1.5, 0), Vector3(1.1, 1.5, 0), Vector2(0.07, 0.07), Paints.WOOD)
	mesh.beam(Vector3.UP * 1.5, Vector3.UP * 1.1, 0.04, Paints.STRAW)
	mesh.post(Vector3.UP * 0.9, 0.26, Vector2(0.13, 0.17), Paints.PALE_WOOD)
	_roof(mesh, Vector3(2.2, 0.5, 1.4), 2.0, Color("a4553c"), 3)


func fence(mesh: LowPoly) -> void:
	for x: float in [-1.0, 0.0, 1.0]:
		var top := Vector3(x + mesh.spread(0.03), 0.85 if x == 0.0 else 1.0, 0)
		mesh.tube(Vector3(x, 0, 0), top, Vector2(0.09, 0.075), Paints.WOOD, 5)
	for y: float in [0.35, 0.7]:
		mesh.beam(Vector3(-1, y + 0.03, 0.07), Vector3(1, y - 0.03, 0.07), 0.1, Paints.PALE_WOOD)


func stone_wall(mesh: LowPoly) -> void:
	for course in 3:
		var count := 3 + course % 2
		for stone in count:
			var foot := Vector3((stone + 0.5) * 2.0 / count - 1.0, course * 0.29, 0)
			var size := Vector3(2.0 / count - 0.03, 0.28 + mesh.spread(0.03), 0.55)
			mesh.block(foot + Vector3.BACK * mesh.spread(0.04), size, mesh.pick(Paints.STONES))


func gate(mesh: LowPoly) -> void:
	for side: float in [-1.0, 1.0]:
		mesh.block(Vector3(side * 2.0, 0, 0), Vector3(0.6, 0.9, 0.7), Paints.STONES[0])
		mesh.block(Vector3(side * 2.0, 0.9, 0), Vector3(0.3, 2.1, 0.3), Paints.TIMBER)
		mesh.beam(Vector3(side * 2.0, 2.1, 0), Vector3(side * 1.2, 2.9, 0), 0.16, Paints.TIMBER)
		for plank in 6:
			var foot := Vector3(side * (0.15 + plank * 0.28), 0.1, 0)
			mesh.block(foot, Vector3(0.22, 1.45 - plank * 0.06, 0.07), Paints.WOOD)
		mesh.beam(
			Vector3(side * 0.1, 1.1, 0.06), Vector3(side * 1.7, 0.3, 0.06), 0.1, Paints.TIMBER
		)
	mesh.beam(Vector3(-2.4, 2.9, 0), Vector3(2.4, 2.9, 0), 0.26, Paints.TIMBER)
	_roof(mesh, Vector3(4.9, 0.45, 1.1), 3.0, Color("4f6a86"), 2)


func palisade(mesh: LowPoly) -> void:
	for stake in 10:
		var foot := Vector3(stake * 0.4 - 1.8, 0, mesh.spread(0.04))
		var height := 1.9 + mesh.spread(0.25)
		mesh.post(foot, height, Vector2(0.22, 0.2), Paints.WOOD.darkened(mesh.spread(0.12)), 5)
		mesh.post(foot + Vector3.UP * height, 0.45, Vector2(0.2, 0), Paints.PALE_WOOD, 5)
	mesh.beam(Vector3(-2, 1.2, 0.22), Vector3(2, 1.3, 0.22), 0.14, Paints.TIMBER)


## Eight metres of wall, which hides no more ground from the camera than it must to block sight.
func rampart(mesh: LowPoly) -> void:
	_masonry(mesh, Vector3(8.0, 2.0, 1.4), 4)
	for merlon in 5:
		var foot := Vector3(merlon * 1.6 - 3.2, 2.0, 0.48)
		mesh.block(foot, Vector3(0.9, 0.55, 0.44), mesh.pick(Paints.STONES).lightened(0.08))
	for tuft in 5:
		var foot := Vector3(mesh.spread(3.6), 0.05, 0.72)
		mesh.lump(foot, Vector3(0.45, 0.3, 0.2), mesh.pick(Paints.LEAVES).darkened(0.15), 5)


func gate_tower(mesh: LowPoly) -> void:
	_masonry(mesh, Vector3(3.0, 3.5, 3.0), 7)
	mesh.block(Vector3.UP * 3.5, Vector3(3.4, 0.25, 3.4), Paints.TIMBER)
	for corner in 4:
		var foot := Vector3(1.3, 3.75, 1.3).rotated(Vector3.UP, corner * PI / 2.0)
		mesh.block(foot, Vector3(0.22, 1.1, 0.22), Paints.WOOD)
		var rail := foot + Vector3.UP * 0.45
		mesh.beam(rail, rail.rotated(Vector3.UP, PI / 2.0), 0.12, Paints.PALE_WOOD)
	_roof(mesh, Vector3(3.5, 1.0, 3.5), 4.8, Paints.RED, 4)
	mesh.block(Vector3(0, 2.3, 1.56), Vector3(1.3, 1.2, 0.05), Paints.RED)
	var diamond := Basis(Vector3.BACK, PI / 4.0)
	mesh.box(Vector3(0, 2.85, 1.6), Vector3(0.5, 0.5, 0.04), Paints.GOLD, diamond)


## One leaf, along X from its hinge.
func gate_door(mesh: LowPoly) -> void:
	for plank in 12:
		var foot := Vector3(0.25 + plank * 0.5, 0.05, 0)
		var color := Paints.WOOD.darkened(mesh.spread(0.12))
		mesh.block(foot, Vector3(0.47, 2.1 + sin(plank / 7.0) * 0.6, 0.2), color)
	for height: float in [0.5, 1.7]:
		mesh.box(Vector3(3.0, height, 0), Vector3(6.0, 0.16, 0.3), Paints.IRON)
	for side: float in [-0.12, 0.12]:
		mesh.beam(Vector3(0.2, 0.6, side), Vector3(5.8, 1.6, side), 0.16, Paints.TIMBER)


## The paving of a gateway and the pennants over it, twelve metres across.
func gateway(mesh: LowPoly) -> void:
	for row in 3:
		for column in 12:
			var foot := Vector3(column - 5.5, 0, row - 1.0 + mesh.spread(0.04))
			mesh.block(foot, Vector3(0.92, 0.03, 0.9), mesh.pick(Paints.STONES).darkened(0.1))
	var rope := func(x: float) -> Vector3: return Vector3(x, 3.9 + x * x / 45.0, 1.3)
	for pennant in 16:
		var left: Vector3 = rope.call(pennant * 0.75 - 6.0)
		var right: Vector3 = rope.call(pennant * 0.75 - 5.25)
		var tip := (left + right) / 2.0 + Vector3.DOWN * 0.55
		mesh.beam(left, right, 0.04, Paints.TIMBER)
		var color := Paints.GOLD if pennant % 2 else Paints.RED
		mesh.face([left.lerp(right, 0.2), right.lerp(left, 0.2), tip], Vector3.BACK, color)


func pillar(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(1.3, 0.4, 1.3), Paints.STONES[1])
	for drum in 4:
		var foot := Vector3(mesh.spread(0.03), 0.4 + drum * 0.8, mesh.spread(0.03))
		mesh.post(foot, 0.78, Vector2(0.48, 0.45), mesh.pick(Paints.STONES), 8)
	mesh.block(Vector3.UP * 3.6, Vector3(1.2, 0.3, 1.2), Paints.STONES[2])


func tent(mesh: LowPoly) -> void:
	for panel in 10:
		var left := Vector3.BACK.rotated(Vector3.UP, TAU * (panel - 0.5) / 10.0) * 2.2
		var right := left.rotated(Vector3.UP, TAU / 10.0)
		var eave := Vector3.UP * 1.6
		var color := Paints.RED if panel % 2 == 0 else Paints.LINEN
		mesh.face([left + eave, right + eave, Vector3.UP * 3.3], left, color)
		mesh.face([left, right, right + eave, left + eave], left, color if panel else Paints.IRON)
	mesh.post(Vector3.UP * 3.2, 0.6, Vector2(0.09, 0), Paints.GOLD, 4)


func _house(mesh: LowPoly, plan: Vector2, storeys: int, tiles: Color, trim: Color) -> void:
	var eaves := 0.4 + STOREY * storeys
	var rise := plan.y * 0.48
	mesh.block(Vector3.ZERO, Vector3(plan.x + 0.2, 0.4, plan.y + 0.2), Paints.STONES[1])
	mesh.block(Vector3.ZERO, Vector3(plan.x, eaves, plan.y), Paints.PLASTER)
	_roof(mesh, Vector3(plan.x + 0.8, rise + 0.3, plan.y + 0.8), eaves - 0.22, tiles, 6)
	mesh.block(Vector3(plan.x * 0.3, eaves, 0.5), Vector3(0.6, rise + 0.6, 0.6), Paints.STONES[3])
	for wall in 4:
		var turn := Basis(Vector3.UP, wall * PI / 2.0)
		var half := plan[wall % 2] / 2.0
		var outward := turn.z * plan[1 - wall % 2] / 2.0
		for storey in storeys:
			mesh.place = Transform3D(turn, outward + Vector3.UP * (0.4 + storey * STOREY))
			_framing(mesh, half, wall == 0 and storey == 0, trim)
		if wall % 2 == 1:
			var foot := Vector3.UP * STOREY
			var peak := foot + Vector3.UP * rise
			var span := Vector3.RIGHT * half
			mesh.face([foot - span, foot + span, peak], Vector3.BACK, Paints.PLASTER)
			mesh.beam(foot, peak - Vector3.UP * 0.1, 0.16, Paints.TIMBER)
	mesh.place = Transform3D.IDENTITY


func _framing(mesh: LowPoly, half: float, has_door: bool, trim: Color) -> void:
	var bays := 5 if half > 3.0 else 3
	var width := half * 2.0 / bays
	for y: float in [0.05, STOREY - 0.05]:
		mesh.beam(Vector3(-half, y, 0), Vector3(half, y, 0), 0.18, Paints.TIMBER)
	for bay in bays:
		var left := bay * width - half
		var middle := left + width / 2.0
		var centred := bay * 2 + 1 == bays
		mesh.block(Vector3(left, 0, 0), Vector3(0.2, STOREY, 0.2), Paints.TIMBER)
		if centred and has_door:
			mesh.block(Vector3(middle, 0, 0), Vector3(1.15, 1.85, 0.2), Paints.TIMBER)
			mesh.block(Vector3(middle, 0, 0), Vector3(0.9, 1.72, 0.26), trim)
			mesh.block(Vector3(middle + 0.3, 0.8, 0.14), Vector3.ONE * 0.09, Paints.GOLD)
			mesh.block(Vector3(middle, -0.4, 0.4), Vector3(1.4, 0.22, 0.7), Paints.STONES[2])
		elif (bay % 2 == 0) == (has_door and bays == 3):
			_window(mesh, Vector3(middle, 0.85, 0), trim)
		else:
			var lean := signf(middle + 0.01) * width / 2.0
			var top := Vector3(middle - lean, STOREY - 0.1, 0)
			mesh.beam(Vector3(middle + lean, 0.1, 0), top, 0.13, Paints.TIMBER)


func _window(mesh: LowPoly, sill: Vector3, trim: Color) -> void:
	mesh.block(sill, Vector3(0.72, 0.86, 0.12), Paints.TIMBER)
	mesh.block(sill + Vector3(0, -0.2, 0.16), Vector3(0.95, 0.2, 0.25), Paints.WOOD)
	for side: float in [-1.0, 1.0]:
		mesh.block(sill + Vector3(side * 0.48, 0, 0), Vector3(0.24, 0.86, 0.16), trim)
		mesh.lump(
			sill + Vector3(side * 0.25, 0, 0.2), Vector3(0.22, 0.12, 0.13), Paints.PETALS[2], 4
		)
		mesh.material = LowPoly.GLOW
		for y: float in [0.08, 0.46]:
			mesh.block(
				sill + Vector3(side * 0.16, y, 0), Vector3(0.25, 0.32, 0.14), Paints.LAMPLIGHT
			)
		mesh.material = LowPoly.PAINT


func _masonry(mesh: LowPoly, size: Vector3, courses: int) -> void:
	var rise := size.y / courses
	var count := roundi(size.x)
	for course in courses:
		for stone in count + course % 2:
			var start := stone - course % 2 * 0.5
			var ends := Vector2(start, start + 1.0).clampf(0.0, count) * size.x / count
			var foot := Vector3((ends.x + ends.y - size.x) / 2.0, course * rise, 0)
			var block := Vector3(ends.y - ends.x - 0.03, rise - 0.02, size.z + mesh.spread(0.07))
			mesh.block(foot, block, mesh.pick(Paints.STONES).darkened(0.04 * (3 - course)))


func _roof(mesh: LowPoly, size: Vector3, eaves: float, color: Color, courses: int) -> void:
	var ridge := Vector3.UP * (eaves + size.y)
	var columns := ceili(size.x / 0.8)
	for side: float in [-1.0, 1.0]:
		var slope := Vector3(0, -size.y, side * size.z / 2.0)
		var turn := Basis.looking_at(slope + Vector3.UP * 0.07 * courses)
		var tile := Vector3(size.x / columns, 0.12, slope.length() / courses + 0.12)
		for course in courses:
			for column in columns:
				var center := ridge + slope * (course + 0.5 + mesh.spread(0.06)) / courses
				center.x = (column + 0.5) * tile.x - size.x / 2.0
				mesh.box(center, tile, color.darkened(mesh.spread(0.07)), turn)
	var half := Vector3.RIGHT * (size.x / 2.0 + 0.05)
	mesh.beam(ridge - half, ridge + half, 0.2, color.darkened(0.3))
