class_name WildsErrand
extends RefCounted
## One thing for the bot to do. It is tried every frame until it is done, so a death loses nothing.

var title: String
var is_done: Callable
var work: Callable
## When off, foes are dodged but left standing, because the errand needs them.
var fights := true
## What to do on an open page of the satchel. Unset, the bot closes it.
var browse: Callable


func _init(what: String, until: Callable, how: Callable) -> void:
	title = what
	is_done = until
	work = how
