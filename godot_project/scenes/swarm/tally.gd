class_name ExpeditionTally
extends Node
## Counts how the party fared since the scene opened.

@export var party: Party
@export var household: BattleRespawn

var seconds := 0.0
var fatigue := 0.0
var falls := 0
var actions := 0
var armors_broken := 0
## Of the reactions that were rolled for whoever was led.
var reactions := 0
var unhurt := 0
var predictable := 0
## The finishing attacks that wraiths began.
var finishers := 0
var clashes_won := 0
var clashes := 0


func _ready() -> void:
	var arena := party.led.fighter.get_arena()
	arena.stepped.connect(_add.bind(&"seconds"))
	arena.fighter_added.connect(_watch)
	household.burst.connect(_add.bind(1, &"falls").unbind(1))
	party.meet_members(_meet)


func describe() -> PackedStringArray:
	var facts := {
		"time": SwarmWords.clock(seconds),
		"fatigue": roundi(fatigue),
		"falls": falls,
		"reactions": reactions,
		"unhurt": unhurt,
		"predictable": predictable,
		"armors": armors_broken,
		"finishers": finishers,
		"won": clashes_won,
		"clashes": clashes,
	}
	return [
		tr("Time {time} · Fatigue {fatigue} · Falls {falls}").format(facts),
		tr("Reactions {reactions} · Unhurt {unhurt} · Predictable {predictable}").format(facts),
		tr("Armours broken {armors} · Beam clashes won {won} of {clashes}").format(facts),
		tr("Finishing attacks faced {finishers}").format(facts),
	]


func _add(amount: Variant, count: StringName) -> void:
	set(count, get(count) + amount)


func _meet(member: PartyMember) -> void:
	member.fighter.damaged.connect(_add.bind(&"fatigue").unbind(1))
	member.lock_on.action_started.connect(_add.bind(1, &"actions").unbind(2))
	member.reactions.rolled.connect(_on_rolled.bind(member))
	member.reactions.beams_clashed.connect(_on_beams_clashed)


func _watch(fighter: BattleFighter) -> void:
	if not fighter.armor_broken.is_connected(_on_armor_broken):
		fighter.armor_broken.connect(_on_armor_broken)
		if fighter.get_body() is Wraith:
			fighter.move_started.connect(_on_foe_moved.bind(fighter.get_body().finisher))


func _on_foe_moved(move: StringName, finisher: StringName) -> void:
	finishers += int(move == finisher)


func _on_armor_broken() -> void:
	armors_broken += 1


func _on_rolled(result: Dictionary, member: PartyMember) -> void:
	if member.seat != null:
		reactions += 1
		unhurt += int(result.share <= 0.0)
		predictable += int(result.penalty > 0.0)


func _on_beams_clashed(_attacker: BattleFighter, won: bool) -> void:
	clashes += 1
	clashes_won += int(won)
