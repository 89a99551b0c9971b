class_name Lesson
extends Node
## One prompt of the first minutes, and what the player does to pass it.

enum Deed { WALK, HIT, BEAT, COMBO, DODGE, PARRY, SPECIAL, STYLE, BOOK }

@export var heading := ""
@export_multiline var advice := ""
## Shown as key caps.
@export var actions: Array[StringName] = []
@export var deed := Deed.HIT
## How many times the deed is done. For a walk, how many metres.
@export var times := 1
## For a combo: which. The lesson is put off until the player knows it.
@export var combo: StringName
## After so many seconds it gives way to the next. With 0 it waits for as long as it takes.
@export var patience := 0.0
