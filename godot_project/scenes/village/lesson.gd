class_name Lesson
extends Teaching
## One prompt of the first minutes, and what the player does to pass it. The journey's save knows
## it by its name.

enum Deed { WALK, HIT, BEAT, COMBO, DODGE, PARRY, SPECIAL, STYLE, BOOK, CHARGE, AIR_ATTACK }

@export var deed := Deed.HIT
## How many times the deed is done. For a walk, how many metres.
@export var times := 1
## For a combo: which of the style in hand, from 0. Its name is {combo}, and its keys are shown.
@export var combo := 0
## A veteran is not shown it.
@export var is_basic := false

var done := 0.0
## How often its patience has run out in this fight.
var times_put_off := 0


func finish() -> void:
	Journey.learn(name)


func is_finished() -> bool:
	return String(name) in Journey.record.lessons


func has_been_shown() -> bool:
	return shown_for > 0.0 or times_put_off > 0
