class_name LadderRung
extends Node
## One fight of the ladder: how hard it is, and who and where the seed has made it.

@export_range(0, 2) var captains := 1
@export var has_warlord := false
## How many of the first champion's followers come before.
@export_range(0, 8) var escort := 0
@export_group("Factors")
## On the champions' health, and on that of every other foe.
@export var health := 1.0
@export var escort_health := 1.0
## On every foe's damage, and on the length of its telegraphs.
@export var damage := 1.0
@export var telegraphs := 1.0

var ground: PackedScene
## The scene of each champion, by the identity from which its forms follow.
var champions: Dictionary[StringName, PackedScene] = {}


## The caller owns them.
func make_champions() -> Array[Champion]:
	var made: Array[Champion] = []
	for identity: StringName in champions:
		made.append(champions[identity].instantiate())
		made[-1].identity = identity
	return made
