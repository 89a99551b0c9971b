class_name Wave
extends Node3D
## One stage of a bout. Its children are Squads, which enter in their order.

@export var title := ""
## What the player must do. {count} is the number of foes who have yet to fall.
@export var goal := "Foes left: {count}"
## Seconds of quiet before it begins.
@export var lull := 3.5
## The share of full health that the player gets back for clearing it.
@export_range(0.0, 1.0) var healing := 0.3


func get_squads() -> Array[Squad]:
	var squads: Array[Squad] = []
	squads.assign(find_children("*", "Squad", false, false))
	return squads
