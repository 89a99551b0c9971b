class_name Wraith
extends Node3D
## A body that a brain moves, with its armour circling it. It leaves nothing behind.

const ENTER_SECONDS := 0.45
const FADE_SECONDS := 0.45
const PLATE_TURNS_A_SECOND := 0.22

## Whether it goes for whoever is led, rather than for the nearest.
@export var hunts_leader := false
## The move of its data that costs morale, for its plate to show.
@export var finisher: StringName

var _finisher := {}

@onready var fighter: BattleFighter = $Fighter
@onready var brain: EnemyBrain = $Brain
@onready var reactions: BattleReactions = $Reactions
@onready var model: CharacterModel = $Model
@onready var _plates: Node3D = $Plates


func _ready() -> void:
	fighter.died.connect(_on_died)
	var rising := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	rising.tween_property(model, ^"scale", Vector3.ONE, ENTER_SECONDS).from(Vector3(0.1, 1.5, 0.1))


func _process(_delta: float) -> void:
	var armor := fighter.get_elemental_armor()
	_plates.visible = not armor.is_empty() and fighter.is_alive()
	if not _plates.visible:
		return
	var angle := fighter.get_arena().get_time() * TAU * PLATE_TURNS_A_SECOND
	_plates.global_basis = Basis(Vector3.UP, angle).scaled(Vector3.ONE * model.height / 2.4)
	# Each plate is an equal share of the armour, and shrinks away as that share is worn.
	var left: float = armor.amount / armor.most * _plates.get_child_count()
	for plate: MeshInstance3D in _plates.get_children():
		var share := clampf(left - plate.get_index(), 0.0, 1.0)
		plate.visible = share > 0.0
		plate.scale = Vector3.ONE * lerpf(0.6, 1.25, share)
		plate.material_override.albedo_color = armor.color


## As `BattleFighter.get_move` has it.
func get_finisher() -> Dictionary:
	if _finisher.is_empty():
		_finisher = fighter.get_move(finisher)
	return _finisher


## Its morale, as a share of what its finishing attack costs.
func get_readiness() -> float:
	return minf(reactions.get_morale() / get_finisher().costs.morale, 1.0)


func is_finishing() -> bool:
	return brain.get_telegraph().get("move") == finisher


func _on_died() -> void:
	var fading := create_tween().set_ease(Tween.EASE_IN).set_trans(Tween.TRANS_BACK)
	fading.tween_property(model, ^"scale", Vector3(0.01, 1.5, 0.01), FADE_SECONDS)
	fading.tween_callback(queue_free)
