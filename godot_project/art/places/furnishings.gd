extends RefCounted
## The things that people leave standing about.

const Paints := preload("res://art/places/paints.gd")


func barrel(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 0.45, Vector2(0.32, 0.4), Paints.WOOD, 9)
	mesh.post(Vector3.UP * 0.45, 0.45, Vector2(0.4, 0.32), Paints.WOOD, 9)
	for y: float in [0.2, 0.64]:
		mesh.post(Vector3.UP * y, 0.06, Vector2(0.385, 0.385), Paints.IRON, 9)


func crate(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3.ONE * 0.76, Paints.PALE_WOOD)
	for side in 4:
		var corner := Vector3(0.36, 0, 0.36).rotated(Vector3.UP, side * PI / 2.0)
		var next := corner.rotated(Vector3.UP, PI / 2.0) + Vector3.UP * 0.74
		mesh.block(corner, Vector3(0.12, 0.8, 0.12), Paints.WOOD)
		mesh.beam(corner + Vector3.UP * 0.74, next, 0.1, Paints.WOOD)
		mesh.beam(corner + Vector3.UP * 0.05, next, 0.09, Paints.WOOD)


func hay_bale(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(1.2, 0.55, 0.7), Paints.STRAW)
	for x: float in [-0.3, 0.3]:
		mesh.block(Vector3(x, 0, 0), Vector3(0.05, 0.57, 0.73), Paints.WOOD)


func cart(mesh: LowPoly) -> void:
	mesh.block(Vector3.UP * 0.55, Vector3(2.3, 0.1, 1.3), Paints.WOOD)
	mesh.lump(Vector3(-0.3, 1.0, 0), Vector3(0.9, 0.6, 0.62), Paints.STRAW)
	for side: float in [-1.0, 1.0]:
		mesh.lump(Vector3(0.8, 0.9, side * 0.28), Vector3(0.3, 0.26, 0.3), Paints.AUTUMN[1], 6)
		for y: float in [0.7, 0.93]:
			mesh.block(Vector3(0, y, side * 0.65), Vector3(2.3, 0.17, 0.07), Paints.PALE_WOOD)
		for x: float in [-0.7, 0.7]:
			mesh.block(Vector3(x * 1.55, 0.6, side * 0.65), Vector3(0.1, 0.6, 0.12), Paints.TIMBER)
			_wheel(mesh, Vector3(x, 0.48, side * 0.78))


func stall(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(2.4, 0.8, 1.1), Paints.WOOD)
	for x: float in [-1.2, 1.2]:
		for z: float in [-0.6, 0.6]:
			mesh.block(Vector3(x, 0, z), Vector3(0.1, 2.2 - z * 0.3, 0.1), Paints.TIMBER)
	for stripe in 7:
		var x := stripe * 0.4 - 1.2
		var color := Paints.LINEN if stripe % 2 else Paints.RED
		mesh.box(Vector3(x, 2.25, 0), Vector3(0.4, 0.05, 1.6), color, Basis(Vector3.RIGHT, 0.3))
		mesh.block(Vector3(x, 1.82, 0.77), Vector3(0.4, 0.2, 0.04), color)
		var fruit := mesh.pick([Paints.RED, Paints.LEAVES[1], Paints.AUTUMN[0]])
		mesh.lump(Vector3(x * 0.8, 0.92, 0.3 + mesh.spread(0.1)), Vector3.ONE * 0.17, fruit, 5)


func lantern(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(0.36, 0.3, 0.36), Paints.STONES[0])
	mesh.block(Vector3.ZERO, Vector3(0.14, 2.5, 0.14), Paints.TIMBER)
	mesh.beam(Vector3(-0.15, 2.35, 0), Vector3(0.7, 2.35, 0), 0.1, Paints.TIMBER)
	mesh.post(Vector3(0.55, 2.1, 0), 0.22, Vector2(0.27, 0), Paints.IRON, 4)
	mesh.post(Vector3(0.55, 1.7, 0), 0.06, Vector2(0.17, 0.17), Paints.IRON, 4)
	mesh.material = LowPoly.GLOW
	mesh.post(Vector3(0.55, 1.76, 0), 0.34, Vector2(0.14, 0.2), Paints.LAMPLIGHT, 4)


func bunting(mesh: LowPoly) -> void:
	var colors: Array[Color] = [Paints.RED, Paints.LINEN, Paints.BLUE, Paints.GOLD]
	for flag in 12:
		var left := _sag(flag / 12.0)
		var right := _sag((flag + 1) / 12.0)
		mesh.material = LowPoly.PAINT
		mesh.beam(left, right, 0.025, Paints.TIMBER)
		mesh.material = LowPoly.CLOTH
		var tip := (left + right) / 2.0 + Vector3(0, -0.42, 0.08)
		mesh.face([left, left.lerp(right, 0.85), tip], Vector3.BACK, colors[flag % 4])


func red_banner(mesh: LowPoly) -> void:
	_banner(mesh, Paints.RED)


func blue_banner(mesh: LowPoly) -> void:
	_banner(mesh, Paints.BLUE)


func brazier(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 0.2, Vector2(0.5, 0.42), Paints.STONES[1], 6)
	mesh.post(Vector3.UP * 0.2, 0.6, Vector2(0.28, 0.18), Paints.STONES[0], 6)
	mesh.post(Vector3.UP * 0.8, 0.32, Vector2(0.22, 0.56), Paints.IRON, 8)
	mesh.material = LowPoly.GLOW
	mesh.lump(Vector3.UP * 1.12, Vector3(0.44, 0.12, 0.44), Color("e8562a"), 6)


func flame(mesh: LowPoly) -> void:
	mesh.material = "res://places/materials/flame.tres"
	mesh.post(Vector3.ZERO, 1.0, Vector2(0.27, 0), Color("ffd75e"), 5)
	for tongue in 5:
		var foot := Vector3.RIGHT.rotated(Vector3.UP, tongue * TAU / 5.0) * 0.22
		mesh.post(foot, 0.55 + mesh.spread(0.15), Vector2(0.18, 0), Color("ff8a2e"), 4)


func target(mesh: LowPoly) -> void:
	for foot: Vector3 in [Vector3(-0.55, 0, 0), Vector3(0.55, 0, 0), Vector3(0, 0, -0.8)]:
		mesh.beam(foot, Vector3(0, 1.8, -0.25), 0.09, Paints.WOOD)
	var colors: Array[Color] = [Paints.STRAW, Paints.LINEN, Paints.BLUE, Paints.RED, Paints.GOLD]
	var center := Vector3(0, 1.15, -0.1)
	for ring in 5:
		var front := center + Vector3(0, 0.2, 1) * (0.16 + ring * 0.012)
		mesh.tube(center, front, Vector2.ONE * (0.66 - ring * 0.135), colors[ring], 12)


func weapon_rack(mesh: LowPoly) -> void:
	for x: float in [-1.0, 1.0]:
		mesh.block(Vector3(x, 0, 0), Vector3(0.12, 1.3, 0.12), Paints.TIMBER)
	mesh.beam(Vector3(-1.1, 1.1, 0), Vector3(1.1, 1.1, 0), 0.1, Paints.WOOD)
	for slot in 5:
		var foot := Vector3(slot * 0.36 - 0.72, 0, 0.4)
		var top := foot + Vector3(0, 1.6, -0.45)
		mesh.beam(foot, top, 0.05, Paints.PALE_WOOD)
		if slot % 2 == 0:
			mesh.tube(top, foot.lerp(top, 1.28), Vector2(0.09, 0), Paints.STEEL, 4)
		else:
			mesh.box(top + Vector3(0.08, -0.1, 0), Vector3(0.28, 0.26, 0.06), Paints.STEEL)


func stakes(mesh: LowPoly) -> void:
	mesh.tube(Vector3(-2, 0.45, 0), Vector3(2, 0.45, 0), Vector2(0.14, 0.14), Paints.TIMBER, 5)
	for stake in 8:
		var lean := 0.5 if stake % 2 else -0.5
		var neck := Vector3(stake * 0.5 - 1.75, 0.85, lean)
		var foot := Vector3(neck.x, 0, -lean)
		mesh.tube(foot, neck, Vector2(0.09, 0.08), Paints.WOOD, 4)
		mesh.tube(neck, foot.lerp(neck, 1.3), Vector2(0.08, 0), Paints.PALE_WOOD, 4)


func lost_arms(mesh: LowPoly) -> void:
	mesh.tube(Vector3.ZERO, Vector3(0.02, 0.09, 0.02), Vector2(0.42, 0.4), Paints.BLUE, 9)
	mesh.post(Vector3.UP * 0.08, 0.1, Vector2(0.13, 0.05), Paints.STEEL, 6)
	for arrow in 4:
		var foot := Vector3(mesh.spread(1.2), 0, mesh.spread(1.2))
		var tail := foot + Vector3(0.25, 0.6, mesh.spread(0.2))
		mesh.beam(foot, tail, 0.03, Paints.TIMBER)
		mesh.beam(foot.lerp(tail, 0.8), tail, 0.07, Paints.LINEN)


func _sag(along: float) -> Vector3:
	return Vector3(along * 6.0 - 3.0, 2.45 - sin(along * PI) * 0.45, 0)


func _wheel(mesh: LowPoly, hub: Vector3) -> void:
	for spoke in 8:
		var rim := Vector3.UP.rotated(Vector3.BACK, spoke * TAU / 8.0) * 0.45
		mesh.beam(hub, hub + rim, 0.05, Paints.PALE_WOOD)
		mesh.beam(hub + rim, hub + rim.rotated(Vector3.BACK, TAU / 8.0), 0.1, Paints.TIMBER)


func _banner(mesh: LowPoly, color: Color) -> void:
	mesh.post(Vector3.ZERO, 3.5, Vector2(0.08, 0.05), Paints.TIMBER, 5)
	mesh.post(Vector3.UP * 3.5, 0.35, Vector2(0.1, 0), Paints.GOLD, 4)
	mesh.beam(Vector3(-0.65, 3.25, 0.08), Vector3(0.65, 3.25, 0.08), 0.07, Paints.TIMBER)
	mesh.material = LowPoly.CLOTH
	mesh.place.origin = Vector3(0, 2.4, 0.18)
	for side: float in [-1.0, 1.0]:
		var hem := Vector3(side * 0.52, -1.15, 0)
		var top := Vector3(0, 0.85, 0)
		mesh.face([top, Vector3(hem.x, top.y, 0), hem, Vector3(0, -0.75, 0)], Vector3.BACK, color)
		var crest: Array[Vector3] = [
			Vector3(0, 0.5, 0.04), Vector3(side * 0.3, 0.05, 0.04), Vector3(0, -0.4, 0.04)
		]
		mesh.face(crest, Vector3.BACK, Paints.GOLD)
