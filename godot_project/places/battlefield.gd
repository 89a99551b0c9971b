class_name Battlefield
extends NavigationRegion3D
## A field that a wall cuts in two, along Z = 0. It has a larger size for the largest armies.

const WIDENING := 2.0
## The gate grows by more, since thousands must pass it.
const GATE_WIDENING := 2.5

## The navigation mesh of the larger size.
@export var wide_paths: NavigationMesh


func widen() -> void:
	navigation_mesh = wide_paths
	$Lines.free()
	for part: Node3D in [$Ground, $Bounds]:
		part.scale *= WIDENING
	for scenery: Node in [$Camp, $Field, $Woods]:
		for prop: Node3D in scenery.get_children():
			prop.position *= WIDENING
	$Wall/Gateway.scale.x = GATE_WIDENING
	for wing: Node3D in [$Wall/West, $Wall/East]:
		wing.position.x *= GATE_WIDENING
		wing.get_node(^"Far").show()
