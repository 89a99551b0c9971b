class_name Party
extends Node3D
## Its children are the members. One is led, and reacts only as the player chooses.

signal led_changed

const BEST_ODDS := &"best"
## The view stays on a fallen leader for this long, so that the burst is seen.
const MOURNING_SECONDS := 0.9

@export var swarms: Swarms

var members: Array[PartyMember] = []
var led: PartyMember
## The clock stops for the next choices whatever the option says. The first lessons set it.
var is_learning := false:
	set(value):
		is_learning = value
		_instruct()

var _mourned := 0.0


func _ready() -> void:
	members.assign(get_children())
	led = members[0]
	Settings.changed.connect(_instruct)
	_instruct()


func _physics_process(delta: float) -> void:
	_mourned = 0.0 if led.fighter.is_alive() else _mourned + delta
	if _mourned < MOURNING_SECONDS:
		return
	var heirs := get_living()
	var fighting := heirs.filter(swarms.around)
	if not heirs.is_empty():
		lead(fighting[0] if fighting else heirs[0])


func get_living() -> Array[PartyMember]:
	return members.filter(func(member: PartyMember) -> bool: return member.fighter.is_alive())


func lead(member: PartyMember) -> void:
	if member == led or not member.fighter.is_alive():
		return
	led.fighter.move_direction = Vector2.ZERO
	led = member
	_instruct()
	led_changed.emit()


func lead_next() -> void:
	for step: int in range(1, members.size()):
		var member := members[(members.find(led) + step) % members.size()]
		if member.fighter.is_alive():
			lead(member)
			return


func _instruct() -> void:
	for member: PartyMember in members:
		member.reactions.fallback = &"" if member == led else BEST_ODDS
		member.reactions.stops_clock = member == led and (Settings.stops_clock or is_learning)
