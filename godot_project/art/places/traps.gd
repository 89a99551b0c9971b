extends RefCounted
## The hazards of the ladder's grounds, and the gong that sets one off.

const Paints := preload("res://art/places/paints.gd")


## The mouth of a vent of fire.
func vent(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 0.03, Vector2(1.3, 1.25), Paints.IRON, 10)
	for bar in 5:
		var across := (bar - 2) * 0.36
		var length := 2.0 * sqrt(1.0 - across * across)
		mesh.block(Vector3(across, 0.03, 0), Vector3(0.14, 0.04, length), Paints.IRON)
	mesh.material = LowPoly.GLOW
	mesh.patch(Vector3.UP * 0.04, Vector2.ONE, Color("e8641e"), 10, 0.0)


## Two metres square, with a hole for each of the spikes.
func spike_plate(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(2.0, 0.03, 2.0), Paints.STONES[1])
	for foot in _get_spike_feet():
		mesh.patch(foot + Vector3.UP * 0.04, Vector2(0.13, 0.13), Paints.IRON, 6, 0.0)


func spikes(mesh: LowPoly) -> void:
	for foot in _get_spike_feet():
		mesh.post(foot, 0.8 + mesh.spread(0.1), Vector2(0.11, 0), Paints.STEEL, 5)


## Where a rock will fall.
func crater(mesh: LowPoly) -> void:
	mesh.patch(Vector3.UP * 0.005, Vector2(2.0, 2.0), Color("80684e"), 12, 0.06)
	for stone in 14:
		var at := Vector3.RIGHT.rotated(Vector3.UP, stone * TAU / 14.0) * (2.0 + mesh.spread(0.12))
		mesh.lump(at, Vector3(0.2, 0.12, 0.2), mesh.pick(Paints.STONES), 5)


func gong(mesh: LowPoly) -> void:
	for side: float in [-0.8, 0.8]:
		mesh.block(Vector3(side, 0, 0), Vector3(0.16, 2.1, 0.16), Paints.TIMBER)
	mesh.beam(Vector3(-1.05, 2.1, 0), Vector3(1.05, 2.1, 0), 0.18, Paints.RED)
	mesh.beam(Vector3(0, 2.1, 0), Vector3(0, 1.7, 0), 0.05, Paints.IRON)
	mesh.tube(Vector3(0, 1.15, -0.04), Vector3(0, 1.15, 0.04), Vector2(0.62, 0.62), Paints.GOLD, 12)
	mesh.tube(Vector3(0, 1.15, 0.04), Vector3(0, 1.15, 0.14), Vector2(0.24, 0.14), Paints.STRAW, 8)


func _get_spike_feet() -> Array[Vector3]:
	var feet: Array[Vector3] = []
	for row in 4:
		for column in 4:
			feet.append(Vector3(column - 1.5, 0, row - 1.5) * 0.48)
	return feet
