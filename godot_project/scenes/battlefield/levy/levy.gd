class_name Levy
extends Node3D
## Thousands of one side's soldiers of one kind. They have no models: a BattleCrowd draws them.

const SOLDIER: PackedScene = preload("res://scenes/battlefield/levy/levy_soldier.tscn")

@export var archetype: StringName
@export var max_health := 110.0
## What they look like, and the clip that they strike with.
@export var model: PackedScene
@export var attack_clip: StringName
## With a livery, they fight on the player's side.
@export var livery: Livery
## The patrol that takes them through the gate, since the wall hides the foe.
@export var advance: Node3D


## Adds a soldier, who faces that way.
func enlist(at: Vector3, toward: Vector3) -> void:
	if %Ranks.get_child_count() == 0:
		%Figures.multimesh = MultiMesh.new()
		%Figures.multimesh.mesh = LevyFigure.bake(model, attack_clip, livery)
	var soldier: Node3D = SOLDIER.instantiate()
	var fighter: BattleFighter = soldier.get_node(^"Fighter")
	var brain: EnemyBrain = soldier.get_node(^"Brain")
	brain.archetype = archetype
	brain.patrol = advance
	soldier.transform = Transform3D(Basis.looking_at(toward), at)
	fighter.team = Bout.FOES if livery == null else 0
	fighter.max_health = max_health
	%Ranks.add_child(soldier)
