class_name Company
extends Marker3D
## Rank and file of one kind, who enter with the Wave above this marker and need not fall.

@export var soldier: PackedScene
@export_range(1, 200) var count := 24
@export_range(1, 60) var per_rank := 24
@export var spacing := 2.6
## So many more come, one for each that falls.
@export var reserves := 0
## Where the reserves come from, in metres behind the marker.
@export var reserves_behind := 0.0
## With a livery, they fight on the player's side.
@export var livery: Livery
## The patrol that takes them through the gate, since the wall hides the foe.
@export var advance: Node3D

@onready var _bout: Bout = owner


func _ready() -> void:
	(get_parent() as Wave).began.connect(_form_up)


func _form_up() -> void:
	for number: int in count:
		_send_in(number, 0.0)


## The first rank is the farthest forward.
func _send_in(number: int, behind: float) -> void:
	var rank := floorf(float(number) / per_rank)
	var width := mini(per_rank, count - int(rank) * per_rank)
	var across := number % per_rank - (width - 1) / 2.0 + fmod(rank, 2.0) * 0.3
	var enemy: Enemy = soldier.instantiate()
	enemy.position = Vector3(across, 0.0, rank) * spacing + Vector3.BACK * behind
	enemy.brain.patrol = advance
	if livery != null:
		enemy.fighter.team = _bout.player.fighter.team
		enemy.wear(livery)
	enemy.fighter.died.connect(_on_died)
	add_child(enemy, true)


func _on_died() -> void:
	if reserves > 0 and not _bout.is_decided:
		reserves -= 1
		_send_in(reserves % count, reserves_behind)
