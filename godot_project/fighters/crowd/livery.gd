class_name Livery
extends Resource
## An army's colour, which replaces the strong colours of a model's clothes.

## Paler paints are skin and steel, and stay as they are.
const LEAST_SATURATION := 0.56

@export var color := Color.WHITE

var _dyed: Dictionary[Mesh, Mesh] = {}


## A copy of the mesh in this livery, shared by all who wear it.
func dye(mesh: Mesh) -> Mesh:
	if not _dyed.has(mesh):
		var copy := ArrayMesh.new()
		for surface: int in mesh.get_surface_count():
			var arrays := mesh.surface_get_arrays(surface)
			arrays[Mesh.ARRAY_COLOR] = PackedColorArray(Array(arrays[Mesh.ARRAY_COLOR]).map(_dip))
			copy.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			copy.surface_set_material(surface, mesh.surface_get_material(surface))
		_dyed[mesh] = copy
	return _dyed[mesh]


func _dip(paint: Color) -> Color:
	if paint.s < LEAST_SATURATION:
		return paint
	return Color.from_hsv(color.h, color.s, color.v * sqrt(paint.v), paint.a)
