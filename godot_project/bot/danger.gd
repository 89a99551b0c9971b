class_name Danger
extends RefCounted
## Something that is about to hurt the bot, on the ground's plane.

## Seconds until it lands.
var seconds := 0.0
## It comes at a run, or from all round.
var sweeps_through := false
## From the bot toward where it comes from.
var source := Vector2.ZERO
## The shortest way out of it.
var way_out := Vector2.ZERO
## It lies on the ground, so neither a roll nor a guard will do.
var lingers := false
## As EnemyBrain.get_form gives it. Empty for a plain attack.
var form := {}
## Whether the form's card has been read by now, and whether it was misread.
var is_read := false
var is_misread := false
