class_name SwarmSite
extends Node3D
## What a swarm looks like: stained ground, a wall that rises as it seals, a flock, and nexuses.

const OPEN_HEIGHT := 1.3
const SEALED_HEIGHT := 3.4
const FADE_SECONDS := 1.4

@export var nexus_scene: PackedScene

var swarm: BattleSwarm:
	get:
		return $Swarm

var _presence := 1.0
var _sealed := 0.0
var _stirred := 0.0

@onready var _look: Node3D = $Look
@onready var _nexuses: Node3D = $Look/Nexuses


func _ready() -> void:
	swarm.restored.connect(self.set.bind(&"_presence", 0.0))


func _process(delta: float) -> void:
	var state := swarm.get_state()
	_presence = move_toward(_presence, float(is_standing()), delta / FADE_SECONDS)
	_look.visible = _presence > 0.0
	if not _look.visible:
		return
	_sealed = move_toward(_sealed, float(state == &"sealed"), delta * 3.0)
	_stirred = move_toward(_stirred, float(state != &"waiting"), delta)
	var radius := swarm.get_radius()
	var closed := 0.0
	if state == &"joining":
		closed = 1.0 - swarm.get_join_time_left() / swarm.get_kind().join_time
	$Look/Stain.scale = Vector3(radius, 1.0, radius)
	$Look/Wall.scale = Vector3(radius, lerpf(OPEN_HEIGHT, SEALED_HEIGHT, _sealed), radius)
	for part: GeometryInstance3D in [$Look/Stain, $Look/Wall, $Look/Flock]:
		var material: ShaderMaterial = part.material_override
		material.set_shader_parameter(&"radius", radius)
		material.set_shader_parameter(&"presence", _presence)
		material.set_shader_parameter(&"sealed", _sealed)
		material.set_shader_parameter(&"stirred", _stirred)
		material.set_shader_parameter(&"closed", 1.0 if state == &"sealed" else closed)
	_show_nexuses(delta)


func is_standing() -> bool:
	return swarm.get_state() != &"cleared"


func get_title() -> String:
	return tr(swarm.get_kind().name)


## Its wraiths on the field, nearest first.
func get_foes_from(point: Vector3) -> Array[BattleFighter]:
	var foes := swarm.get_enemies()
	var metres := func(foe: BattleFighter) -> float:
		return point.distance_to(foe.get_body().global_position)
	foes.sort_custom(
		func(one: BattleFighter, other: BattleFighter) -> bool:
			return metres.call(one) < metres.call(other)
	)
	return foes


## A nexus's heart shrinks with each wraith that it gives up.
func _show_nexuses(delta: float) -> void:
	var nexuses := swarm.get_nexuses()
	while _nexuses.get_child_count() < nexuses.size():
		_nexuses.add_child(nexus_scene.instantiate())
	for index: int in nexuses.size():
		var nexus: Node3D = _nexuses.get_child(index)
		var heart: Node3D = nexus.get_node(^"Heart")
		var left: float = float(nexuses[index].left) / maxi(nexuses[index].total, 1)
		nexus.position = nexuses[index].position - global_position
		nexus.position.y = (_presence - 1.0) * 3.0
		heart.visible = left > 0.0
		heart.scale = heart.scale.lerp(Vector3.ONE * (0.6 + left * 0.7), minf(delta * 4.0, 1.0))
		heart.rotate_y(delta * (1.0 + _stirred * 2.0))
