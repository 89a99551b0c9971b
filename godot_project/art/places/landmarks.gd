extends RefCounted
## What stands in the land of the swarms: shrines, nexuses, a mill and ruins.

const Paints := preload("res://art/places/paints.gd")
const OBSIDIAN := Color("2c2142")
const WITCHLIGHT := Color("ff6ad5")
const SNOW := Color("e4eef4")


func shrine(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 0.14, Vector2(1.05, 1.0), Paints.STONES[1], 8)
	mesh.post(Vector3.UP * 0.14, 0.14, Vector2(0.78, 0.72), Paints.STONES[2], 8)
	mesh.post(Vector3.UP * 0.28, 0.6, Vector2(0.34, 0.22), Paints.LINEN.darkened(0.15), 6)
	mesh.post(Vector3.UP * 0.88, 0.16, Vector2(0.24, 0.44), Paints.GOLD, 6)
	for side: float in [-1.0, 1.0]:
		var elbow := Vector3(side * 0.62, 1.55, 0)
		mesh.tube(Vector3(side * 0.3, 0.95, 0), elbow, Vector2(0.08, 0.07), Paints.GOLD, 4)
		mesh.tube(elbow, Vector3(side * 0.32, 2.25, 0), Vector2(0.07, 0), Paints.GOLD, 4)


## One metre tall and white, for a material to colour.
func crystal(mesh: LowPoly) -> void:
	mesh.mottle = 0.25
	for tip: Vector3 in [Vector3.UP, Vector3.DOWN]:
		mesh.tube(Vector3.ZERO, tip * 0.5, Vector2(0.26, 0), Color.WHITE.darkened(0.1), 6)


## A plate of elemental armour, facing +Z, and white for a material to colour.
func armor_plate(mesh: LowPoly) -> void:
	var rim: Array[Vector2] = [
		Vector2(0, 0.3), Vector2(0.2, 0.2), Vector2(0.18, -0.1), Vector2(0, -0.34)
	]
	for side: float in [-1.0, 1.0]:
		for edge in rim.size() - 1:
			for bulge: float in [0.1, -0.02]:
				var from := Vector3(rim[edge].x * side, rim[edge].y, 0)
				var to := Vector3(rim[edge + 1].x * side, rim[edge + 1].y, 0)
				var shade := Color.WHITE.darkened(edge * 0.13 + (side + 1.0) * 0.07)
				mesh.face([from, to, Vector3.BACK * bulge], Vector3.BACK * bulge, shade)


func nexus(mesh: LowPoly) -> void:
	for shard in 7:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, shard * TAU / 7.0 + mesh.spread(0.2))
		var elbow := outward * 0.95 + Vector3.UP * (0.7 + mesh.spread(0.25))
		var tip := outward * 0.6 + Vector3.UP * (1.7 + mesh.spread(0.5))
		mesh.material = LowPoly.PAINT
		mesh.tube(outward * 0.6 + Vector3.DOWN * 0.1, elbow, Vector2(0.26, 0.18), OBSIDIAN, 4)
		mesh.tube(elbow, tip, Vector2(0.18, 0), OBSIDIAN.lightened(0.12), 4)
		mesh.material = LowPoly.GLOW
		var crack := outward.rotated(Vector3.UP, 0.45) + Vector3.UP * 0.05
		mesh.tube(crack * 0.4, crack * Vector3(1.7, 1, 1.7), Vector2(0.07, 0), WITCHLIGHT, 3)
	mesh.patch(Vector3.UP * 0.07, Vector2(0.5, 0.5), WITCHLIGHT, 7)


func windmill(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 1.0, Vector2(2.1, 2.0), Paints.STONES[0], 8)
	mesh.post(Vector3.UP, 3.6, Vector2(1.9, 1.35), Paints.PLASTER, 8)
	mesh.post(Vector3.UP * 2.7, 0.16, Vector2(1.72, 1.7), Paints.TIMBER, 8)
	mesh.post(Vector3.UP * 4.6, 1.7, Vector2(1.75, 0), Color("a4553c"), 8)
	mesh.block(Vector3(0, 0, 1.8), Vector3(1.0, 1.8, 0.6), Paints.TIMBER)
	mesh.block(Vector3(0, 0, 1.85), Vector3(0.76, 1.65, 0.56), Paints.BLUE)
	var hub := Vector3(0, 4.2, 2.0)
	mesh.tube(Vector3(0, 4.2, 1), hub + Vector3.BACK * 0.2, Vector2(0.2, 0.2), Paints.TIMBER)
	for sail in 4:
		var turn := Basis(Vector3.BACK, sail * PI / 2.0 + 0.6)
		mesh.beam(hub, hub + turn.y * 3.1, 0.12, Paints.TIMBER)
		mesh.box(hub + turn * Vector3(0.4, 1.9, 0), Vector3(0.75, 2.3, 0.04), Paints.LINEN, turn)


func wheat(mesh: LowPoly) -> void:
	for row in 5:
		var z := row * 0.8 - 1.6
		mesh.block(Vector3(0, -0.03, z), Vector3(6.0, 0.07, 0.55), Color("7a5c3c"))
		for stalk in 26:
			var foot := Vector3(stalk * 0.22 - 2.75, 0, z + mesh.spread(0.15))
			var neck := foot + Vector3(mesh.spread(0.08), 0.45 + mesh.spread(0.1), 0)
			mesh.tube(neck, foot, Vector2(0.07, 0), Paints.STRAW.darkened(0.15), 3)
			mesh.tube(neck, neck + Vector3.UP * 0.3, Vector2(0.07, 0), Paints.STRAW, 3)


func snowy_pine(mesh: LowPoly) -> void:
	mesh.post(Vector3.ZERO, 1.2, Vector2(0.26, 0.2), Paints.TIMBER, 5)
	for tier in 4:
		var radius := 1.7 - tier * 0.33
		mesh.post(Vector3.UP * (0.9 + tier), 1.9, Vector2(radius, 0), Color("35665a"), 7)
		mesh.post(Vector3.UP * (1.35 + tier), 1.5, Vector2(radius * 0.8, 0), SNOW, 7)


func ice_spikes(mesh: LowPoly) -> void:
	for spike in 5:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, spike * 1.3) * spike * 0.14
		var tip := outward * 2.0 + Vector3.UP * (1.7 - spike * 0.25)
		mesh.tube(outward, tip, Vector2(0.28, 0), Color("a6dcf0").lightened(spike * 0.08), 5)


func broken_pillar(mesh: LowPoly) -> void:
	mesh.block(Vector3.ZERO, Vector3(1.3, 0.4, 1.3), Paints.STONES[1])
	mesh.post(Vector3.UP * 0.4, 0.78, Vector2(0.48, 0.45), Paints.STONES[0], 8)
	mesh.lump(Vector3.UP * 1.2, Vector3(0.42, 0.3, 0.42), Paints.STONES[3], 5)
	mesh.tube(
		Vector3(0.9, 0.3, 0.5), Vector3(1.5, 0.3, 1), Vector2(0.44, 0.44), Paints.STONES[2], 8
	)
