extends RefCounted
## Turns a figure's lines into one flat-shaded, skinned mesh. Places are relative to the bone.
##   paint NAME HEX ...                  names colours (alpha 00 lights itself)
##   on BONE [both]                      what follows rides on this bone, or is mirrored too
##   bulk FACTOR                         widens what follows
##   box PAINT centre, size[, degrees]
##   ball PAINT centre, radii[, degrees]
##   tube PAINT, y rx rz z, ...          eight-sided rings up the bone
##   rod PAINT, x y z radius, ...        six-sided rings along a path
##   blade PAINT thickness, y z, ...     an outline, ridged in the middle
##   cord PAINT x y z                    a bowstring, from there to the string bone

const Sheet := preload("sheet.gd")
const Rig := preload("rig.gd")
const BALL_RINGS: Array[Vector2] = [
	Vector2(-1, 0.45), Vector2(-0.45, 1), Vector2(0.45, 1), Vector2(1, 0.5)
]
const BOX_RINGS: Array[Vector2] = [Vector2(-0.5, 0.707), Vector2(0.5, 0.707)]

var _rig: Rig
var _surface := SurfaceTool.new()
var _paints: Dictionary[String, Color] = {}
var _bone := ""
var _stretch := Vector3.ONE


func _init(rig: Rig) -> void:
	_rig = rig


func sculpt(lines: PackedStringArray) -> ArrayMesh:
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var place := PackedStringArray()
	var bulk := 1.0
	for line: String in lines:
		var words := Sheet.words(line)
		match words[0]:
			"paint":
				for at: int in range(1, words.size(), 2):
					_paints[words[at]] = Color.html(words[at + 1])
			"on":
				place = words
			"bulk":
				bulk = words[1].to_float()
			"box", "ball", "tube", "rod", "blade", "cord":
				var mirrored := place.size() > 2 or place[1].ends_with("*")
				for side: String in Rig.SIDES if mirrored else {"_r": 1.0}:
					_bone = place[1].replace("*", side)
					_stretch = Vector3(Rig.SIDES[side] * bulk, 1, bulk)
					_surface.set_color(_paints[words[1]])
					call("_" + words[0], words.slice(2))
	_surface.index()
	return _surface.commit()


func _box(numbers: PackedStringArray) -> void:
	_solid(numbers, BOX_RINGS, 4)


func _ball(numbers: PackedStringArray) -> void:
	_solid(numbers, BALL_RINGS, 8 if Sheet.vector(numbers, 3).length() > 0.16 else 6)


func _solid(numbers: PackedStringArray, profile: Array[Vector2], sides: int) -> void:
	var basis := Rig.turned(Sheet.vector(numbers, 6)) * Basis.from_scale(Sheet.vector(numbers, 3))
	var rings: Array[PackedVector3Array] = []
	for ring: Vector2 in profile:
		var centre := Sheet.vector(numbers, 0) + basis.y * ring.x
		rings.append(_ring(centre, basis.x * ring.y, basis.z * ring.y, sides))
	_loft(rings)


func _tube(numbers: PackedStringArray) -> void:
	var rings: Array[PackedVector3Array] = []
	for at: int in range(0, numbers.size(), 4):
		var centre := Vector3(0, numbers[at].to_float(), numbers[at + 3].to_float())
		var radii := Sheet.vector(numbers, at + 1)
		rings.append(_ring(centre, Vector3.RIGHT * radii.x, Vector3.BACK * radii.y, 8))
	_loft(rings)


func _rod(numbers: PackedStringArray) -> void:
	var rings: Array[PackedVector3Array] = []
	var across := Vector3(1, 0.001, 0.002)
	for at: int in range(0, numbers.size(), 4):
		var before := Sheet.vector(numbers, maxi(at - 4, 0))
		var line := before.direction_to(Sheet.vector(numbers, mini(at + 4, numbers.size() - 4)))
		across = across.slide(line).normalized()
		var radius := numbers[at + 3].to_float()
		rings.append(
			_ring(Sheet.vector(numbers, at), across * radius, line.cross(across) * radius, 6)
		)
	_loft(rings)


func _blade(numbers: PackedStringArray) -> void:
	var outline := PackedVector3Array()
	for at: int in range(1, numbers.size(), 2):
		outline.append(Vector3(0, numbers[at].to_float(), numbers[at + 1].to_float()))
	var centre := _middle(outline)
	for side: float in [-0.5, 0.5]:
		var ridge := centre + Vector3.RIGHT * side * numbers[0].to_float()
		for at: int in outline.size():
			_face([ridge, outline[at - 1], outline[at]], centre)


func _cord(numbers: PackedStringArray) -> void:
	var nock := _rig.offsets["string"]
	var ends: Array[PackedVector3Array] = []
	for centre: Vector3 in [Sheet.vector(numbers, 0), nock]:
		ends.append(_ring(centre, Vector3.RIGHT * 0.012, Vector3.BACK * 0.012, 3))
	_loft(ends, ends[1])


func _ring(centre: Vector3, across: Vector3, deep: Vector3, sides: int) -> PackedVector3Array:
	var ring := PackedVector3Array()
	for side: int in sides:
		var angle := TAU * (side + 0.5) / sides
		ring.append(centre + across * cos(angle) + deep * sin(angle))
	return ring


func _loft(rings: Array[PackedVector3Array], on_string := PackedVector3Array()) -> void:
	for level: int in range(1, rings.size()):
		var low := rings[level - 1]
		var high := rings[level]
		for at: int in low.size():
			_face([low[at - 1], low[at], high[at], high[at - 1]], _middle(low + high), on_string)
	_face(rings[0], _middle(rings[1]), on_string)
	_face(rings[-1], _middle(rings[-2]), on_string)


## One flat polygon, wound to face away from `inside`.
func _face(corners: PackedVector3Array, inside: Vector3, on_string := PackedVector3Array()) -> void:
	var normal := Vector3.ZERO
	for at: int in corners.size():
		normal += (corners[at] * _stretch).cross(corners[at - 1] * _stretch)
	if normal.length() < 0.00001:
		return
	var outward := signf(normal.dot((_middle(corners) - inside) * _stretch))
	_surface.set_normal(normal.normalized() * outward)
	_surface.set_weights([1.0, 0.0, 0.0, 0.0])
	for at: int in range(2, corners.size()):
		for corner: int in [0, at - 1, at] if outward > 0.0 else [0, at, at - 1]:
			var bone := "string" if corners[corner] in on_string else _bone
			_surface.set_bones([_rig.index(bone), 0, 0, 0])
			_surface.add_vertex(
				(_rig.rest(_bone) + corners[corner] * _stretch).snappedf(1.0 / 1024)
			)


func _middle(points: PackedVector3Array) -> Vector3:
	var sum := Vector3.ZERO
	for point: Vector3 in points:
		sum += point
	return sum / points.size()
