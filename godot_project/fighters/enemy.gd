class_name Enemy
extends Node3D
## A body that a brain moves. It springs up when it enters, and sinks away when it is dead.

const ENTER_SECONDS := 0.3
const LIE_SECONDS := 1.6
const SINK_SECONDS := 1.2
const SINK_METRES := 1.4

## One line on how to read it, shown when it first enters and when it wins.
@export_multiline var tip := ""

# Not @onready, so that they can be set up before the enemy enters the tree.
var fighter: BattleFighter:
	get:
		return $Fighter
var brain: EnemyBrain:
	get:
		return $Brain
var model: CharacterModel:
	get:
		return $Model


func _ready() -> void:
	fighter.died.connect(_on_died)
	var spring := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	spring.tween_property(model, ^"scale", model.scale, ENTER_SECONDS).from(model.scale * 0.2)


## Takes up another side's colours. Call it before the enemy enters the tree.
func wear(livery: Livery) -> void:
	model.wear(livery)


## Gives up the fight, and runs from a point for as long as it lives.
func flee(from: Vector3) -> void:
	var far_off := Marker3D.new()
	add_child(far_off)
	far_off.top_level = true
	far_off.global_position = global_position + from.direction_to(global_position) * 30.0
	brain.attacks_by_itself = false
	brain.target = far_off


func _on_died() -> void:
	var body: Node3D = self
	if body is PhysicsBody3D:
		# It still meets walls as it falls, but is in nobody's way.
		body.collision_layer = 0
		body.set_collision_mask_value(Solidity.PLAYER_LAYER, false)
	var sinking := create_tween().set_ease(Tween.EASE_IN).set_trans(Tween.TRANS_QUAD)
	sinking.tween_interval(LIE_SECONDS)
	sinking.tween_property(model, ^"position:y", -SINK_METRES, SINK_SECONDS)
	sinking.tween_callback(queue_free)
