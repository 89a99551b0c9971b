class_name GuideStep
extends Node
## One card of the guide. Its topic says when it is shown, and what passes it.

enum Topic {
	WALK, ENTER, JOIN, LOCK, REACT, VARY, ACT, ARMOR, BEAM, FINISH, ESCAPE, FALL, HOME, SIEGE, CLOCK
}

@export var topic := Topic.WALK
@export var heading := ""
@export_multiline var advice := ""
## Empty: the same advice.
@export_multiline var gamepad_advice := ""
## Shown as key caps.
@export var actions: Array[StringName] = []
## After it has been shown for so many seconds it is passed. With 0 it waits for the deed.
@export var patience := 0.0

var shown_for := 0.0
