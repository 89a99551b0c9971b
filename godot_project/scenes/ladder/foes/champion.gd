class_name Champion
extends Enemy
## A named captain or warlord of the ladder.

@export var color := Color.WHITE
## Its escort is made of these, in turn.
@export var followers: Array[PackedScene] = []
## For its brain. It is exported so that the encounter's copy has it too.
@export_storage var identity := &""


func _ready() -> void:
	var livery := Livery.new()
	livery.color = color
	wear(livery)
	super()
