class_name Wave
extends Squad
## A squad that opens a new stage of the bout. The plain Squads after it belong to that stage.

signal began

@export var title := ""
## What the player must do. {count} is the number of foes who have yet to fall.
@export var goal := "Foes left: {count}"
## The share of full health that the player gets back for clearing it.
@export_range(0.0, 1.0) var healing := 0.3
## And for each of its foes who falls.
@export_range(0.0, 1.0) var healing_per_foe := 0.0
