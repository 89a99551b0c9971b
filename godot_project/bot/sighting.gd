class_name BotSighting
extends RefCounted
## How the bot takes in one telegraph. It is drawn once, so that a mistake lasts.

## In the arena's time: when it is noticed, and when a form's card has been read.
var noticed_at: float
var read_at: float
## Seconds by which it thinks the blow later than it is.
var error: float
var slips: bool
var is_answered := false


func _init(skill: BotSkill, now: float) -> void:
	noticed_at = now + skill.blur(skill.reaction)
	read_at = noticed_at + skill.reading
	error = skill.blur(0.0)
	slips = skill.slips_now()
