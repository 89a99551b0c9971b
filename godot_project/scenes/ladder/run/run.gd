class_name LadderRun
extends RefCounted
## How far a party has come on one ladder, and what it wears.

const LIVES := 3
const SEEDS := 100000

var random_seed: int
## The rungs that are won.
var climbed := 0
var lives := LIVES
## Spent in fights.
var seconds := 0
## For each player, the ids of their artifacts.
var artifacts: Array[PackedStringArray] = []


func _init(of_seed: int, players: int) -> void:
	random_seed = posmod(of_seed, SEEDS)
	for player: int in players:
		artifacts.append(PackedStringArray())


## Each player takes one artifact before each rung, and none for a second try.
func is_owed_artifact(player: int) -> bool:
	return artifacts[player].size() <= climbed


## A number for the dice of the rung that is next: 0 for its fight, and from 1 for each player.
func get_dice(whose := 0) -> int:
	return random_seed * 1000 + climbed * 10 + whose


## Higher, and then quicker.
func beats(other: LadderRun) -> bool:
	return other == null or [climbed, -seconds] > [other.climbed, -other.seconds]


## For `format`.
func get_facts(rungs: int) -> Dictionary:
	return {
		"seed": "%05d" % random_seed,
		"climbed": climbed,
		"rung": mini(climbed + 1, rungs),
		"rungs": rungs,
		"lives": lives,
		"time": "%d:%02d" % [floori(seconds / 60.0), seconds % 60],
	}
