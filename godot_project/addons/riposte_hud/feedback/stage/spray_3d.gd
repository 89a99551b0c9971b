@tool
extends MultiMeshInstance3D
## A number of specks. Their flight is set in the material, which uses `spray_3d.gdshader`.

## How many specks there are.
@export_range(1, 128) var count := 12:
	set(value):
		count = value
		_fill()


func _init() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = QuadMesh.new()
	_fill()


func _validate_property(property: Dictionary) -> void:
	if property.name == "multimesh":
		property.usage = PROPERTY_USAGE_NONE


func _fill() -> void:
	multimesh.instance_count = count
	for index in count:
		multimesh.set_instance_transform(index, Transform3D.IDENTITY)
