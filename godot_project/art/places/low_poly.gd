class_name LowPoly
extends RefCounted
## Gathers flat-shaded, vertex-coloured solids into one mesh.

const PAINT := "res://places/materials/paint.tres"
const GLOW := "res://places/materials/glow.tres"
const CLOTH := "res://places/materials/cloth.tres"

## Applied to everything that is added from now on.
var place := Transform3D.IDENTITY
var material := PAINT
## How far a face's lightness may stray from its colour.
var mottle := 0.03
var random := RandomNumberGenerator.new()

var _surfaces: Dictionary[String, SurfaceTool] = {}


func _init(random_seed: int) -> void:
	random.seed = random_seed


## A convex polygon that faces along `outward`, whichever way its corners run.
func face(corners: Array[Vector3], outward: Vector3, color: Color) -> void:
	var normal := (corners[2] - corners[0]).cross(corners[1] - corners[0]).normalized()
	if normal.dot(outward) < 0.0:
		corners.reverse()
		normal = -normal
	if not _surfaces.has(material):
		_surfaces[material] = SurfaceTool.new()
		_surfaces[material].begin(Mesh.PRIMITIVE_TRIANGLES)
	var surface := _surfaces[material]
	surface.set_color(color.darkened(spread(mottle)).clamp())
	surface.set_normal((place.basis * normal).normalized())
	for index in range(1, corners.size() - 1):
		for corner: Vector3 in [corners[0], corners[index], corners[index + 1]]:
			surface.add_vertex((place * corner).snappedf(1.0 / 256.0))


func box(center: Vector3, size: Vector3, color: Color, turn := Basis.IDENTITY) -> void:
	for axis in 3:
		var across := turn[(axis + 1) % 3] * size[(axis + 1) % 3] / 2.0
		var along := turn[(axis + 2) % 3] * size[(axis + 2) % 3] / 2.0
		for side: float in [-0.5, 0.5]:
			var outward := turn[axis] * size[axis] * side
			var near := center + outward - along
			var far := center + outward + along
			face([near - across, near + across, far + across, far - across], outward, color)


## A box that stands on `foot`.
func block(foot: Vector3, size: Vector3, color: Color) -> void:
	box(foot + Vector3.UP * size.y / 2.0, size, color)


func beam(from: Vector3, to: Vector3, thickness: float, color: Color) -> void:
	var size := Vector3(thickness, thickness, from.distance_to(to))
	box((from + to) / 2.0, size, color, _aim(to - from))


## A capped tube whose radius runs from `radii.x` to `radii.y`. A radius of 0 makes a cone.
func tube(from: Vector3, to: Vector3, radii: Vector2, color: Color, sides := 7) -> void:
	var turn := _aim(to - from)
	var start: Array[Vector3] = []
	var end: Array[Vector3] = []
	for side in sides:
		var spoke := turn.x.rotated(turn.z, TAU * side / sides)
		start.append(from + spoke * radii.x)
		end.append(to + spoke * radii.y)
	for side in sides:
		var next := (side + 1) % sides
		var corners: Array[Vector3] = [start[side], start[next], end[next]]
		if radii.y > 0.0:
			corners.append(end[side])
		face(corners, start[side] - from, color)
	face(start, from - to, color)
	if radii.y > 0.0:
		face(end, to - from, color.lightened(0.08))


## An upright tube that stands on `foot`.
func post(foot: Vector3, height: float, radii: Vector2, color: Color, sides := 7) -> void:
	tube(foot, foot + Vector3.UP * height, radii, color, sides)


## A dented ball, for leaves, rocks and sacks.
func lump(center: Vector3, radii: Vector3, color: Color, sides := 7) -> void:
	var rows: Array[PackedVector3Array] = []
	for row in 5:
		var points := PackedVector3Array()
		for side in sides:
			var spoke := Vector3.UP.rotated(Vector3.RIGHT, PI * row / 4.0)
			spoke = spoke.rotated(Vector3.UP, TAU * (side + row / 2.0) / sides)
			var dent := 0.9 if row % 4 == 0 else 1.0 + spread(0.13)
			points.append(center + spoke * radii * dent)
		rows.append(points)
	for row in 4:
		var shade := color.darkened(0.07 * (row - 1))
		for side in sides:
			var next := (side + 1) % sides
			var outward := rows[row][next] + rows[row + 1][side] - center * 2.0
			if row > 0:
				face([rows[row][side], rows[row][next], rows[row + 1][side]], outward, shade)
			if row < 3:
				face([rows[row][next], rows[row + 1][next], rows[row + 1][side]], outward, shade)


## A level, ragged patch of one colour.
func patch(center: Vector3, radii: Vector2, color: Color, sides := 9, ragged := 0.1) -> void:
	var rim: Array[Vector3] = []
	var start := random.randf() * TAU
	for side in sides:
		var spoke := Vector2.from_angle(start + TAU * side / sides) * (1.0 + spread(ragged))
		rim.append(center + Vector3(spoke.x * radii.x, 0.0, spoke.y * radii.y))
	var shade := color.darkened(spread(mottle))
	var usual := mottle
	mottle = 0.0
	for side in sides:
		face([center, rim[side], rim[(side + 1) % sides]], Vector3.UP, shade)
	mottle = usual


func spread(amount: float) -> float:
	return random.randf_range(-amount, amount)


func pick(colors: Array[Color]) -> Color:
	return colors[random.randi() % colors.size()]


func to_mesh() -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for path in _surfaces:
		_surfaces[path].index()
		_surfaces[path].set_material(load(path))
		_surfaces[path].commit(mesh)
	return mesh


static func _aim(direction: Vector3) -> Basis:
	var upright := absf(direction.normalized().y) > 0.99
	return Basis.looking_at(direction, Vector3.BACK if upright else Vector3.UP)
