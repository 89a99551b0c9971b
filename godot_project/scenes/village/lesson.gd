class_name Lesson
extends Teaching
## One prompt of the first minutes, and what the player does to pass it.

enum Deed { WALK, HIT, BEAT, COMBO, DODGE, PARRY, SPECIAL, STYLE, BOOK }

@export var deed := Deed.HIT
## How many times the deed is done. For a walk, how many metres.
@export var times := 1
## For a combo: which. The lesson is put off until the player knows it.
@export var combo: StringName
