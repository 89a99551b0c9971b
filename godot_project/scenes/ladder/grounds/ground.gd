class_name LadderGround
extends Node3D
## Where a rung is fought.

@export var title := ""
## One line on how to use it.
@export_multiline var advice := ""
