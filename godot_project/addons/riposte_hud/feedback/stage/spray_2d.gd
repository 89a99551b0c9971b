@tool
extends MultiMeshInstance2D
## A number of specks. Their flight is set in the material, which uses `spray_2d.gdshader`.

## How many specks there are.
@export_range(1, 128) var count := 12:
	set(value):
		count = value
		_fill()


func _init() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_2D
	multimesh.mesh = QuadMesh.new()
	_fill()


func _validate_property(property: Dictionary) -> void:
	if property.name == "multimesh":
		property.usage = PROPERTY_USAGE_NONE


func _fill() -> void:
	multimesh.instance_count = count
	for index in count:
		multimesh.set_instance_transform_2d(index, Transform2D.IDENTITY)
