extends RefCounted
## Trees, bushes and rocks.

const Paints := preload("res://art/places/paints.gd")


func oak(mesh: LowPoly) -> void:
	_broadleaf(mesh, Paints.LEAVES)


func maple(mesh: LowPoly) -> void:
	_broadleaf(mesh, Paints.AUTUMN)


func pine(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 1.2, Vector2(0.26, 0.2), Paints.TIMBER, 5)
	for tier in 4:
		var needles := Color("356b4a").lightened(tier * 0.04)
		mesh.post(
			Vector3.UP * (0.9 + tier), 1.9, Vector2(1.7 - tier * 0.33, 0), needles, 7 + tier % 2
		)


func dead_tree(mesh: LowPoly) -> void:
	var fork := Vector3(0.2, 2.0, 0)
	mesh.tube(Vector3.DOWN * 0.1, fork, Vector2(0.36, 0.2), Paints.TIMBER, 5)
	for branch in 4:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, branch * 1.7)
		var from := fork * (1.0 - branch * 0.11)
		var elbow := from + outward * 0.9 + Vector3.UP * 0.8
		mesh.tube(from, elbow, Vector2(0.16, 0.09), Paints.TIMBER, 4)
		mesh.tube(elbow, elbow + outward * 0.2 + Vector3.UP, Vector2(0.09, 0), Paints.TIMBER, 4)


func bush(mesh: LowPoly) -> void:
	for clump in 3:
		var radius := 0.55 - clump * 0.09
		var center := Vector3(0.45, radius * 0.6, 0).rotated(Vector3.UP, clump * 2.2)
		mesh.lump(center, Vector3(1.2, 0.9, 1.2) * radius, Paints.LEAVES[clump], 6)
		for berry in 3:
			var spot := Vector3(0.7, 0.65, 0).rotated(Vector3.UP, berry * 2.0 + clump) * radius
			mesh.box(center + spot, Vector3.ONE * 0.1, Paints.PETALS[clump])


func boulder(mesh: LowPoly) -> void:
	mesh.lump(Vector3.UP * 0.45, Vector3(1.05, 0.95, 1.0), Paints.STONES[0], 6)
	mesh.lump(Vector3(0.8, 0.1, 0.55), Vector3(0.45, 0.4, 0.4), Paints.STONES[1], 5)


func _broadleaf(mesh: LowPoly, leaves: Array[Color]) -> void:
	var fork := Vector3(0.1, 1.7, 0)
	mesh.tube(Vector3.DOWN * 0.1, fork, Vector2(0.38, 0.22), Paints.TIMBER, 6)
	mesh.lump(Vector3.UP * 3.6, Vector3(1.5, 1.25, 1.5), leaves[1])
	for bough in 4:
		var end := Vector3(1.15, 2.6 + mesh.spread(0.3), 0).rotated(Vector3.UP, bough * 1.6)
		mesh.tube(fork, end, Vector2(0.17, 0.08), Paints.TIMBER, 4)
		mesh.lump(end, Vector3(1.1, 0.85, 1.1), leaves[bough % 3], 6)
