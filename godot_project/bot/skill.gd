class_name BotSkill
extends RefCounted
## How quick, how exact and how sure a bot is. Times are in seconds.

const EXACT := {"reaction": 0.25, "reading": 0.0, "key_gap": 0.0, "noise": 0.0, "slips": 0.0}
const PEOPLE := {
	Bot.Policy.MASHER: {"key_gap": 0.16, "noise": 0.03},
	Bot.Policy.IMPRECISE: {"reaction": 0.25, "reading": 0.25, "key_gap": 0.1, "noise": 0.06},
	Bot.Policy.BEGINNER:
	{"reaction": 0.35, "reading": 0.45, "key_gap": 0.15, "noise": 0.09, "slips": 0.1},
}

## From a telegraph's start until it is noticed.
var reaction: float = EXACT.reaction
## From noticing a form until its card has been read.
var reading := 0.0
## From one key to the next, of two that it has already chosen.
var key_gap := 0.0
## The standard deviation of every reaction and every timed press.
var noise := 0.0
## The share of plain attacks that it overlooks, and of forms that it first answers wrongly.
var slips := 0.0

var _dice := RandomNumberGenerator.new()


func _init(random_seed := 0) -> void:
	_dice.seed = hash(random_seed)


func become(policy: Bot.Policy) -> void:
	var figures: Dictionary = PEOPLE.get(policy, {}).merged(EXACT)
	for figure: String in figures:
		set(figure, figures[figure])


## A time as it comes out, this once.
func blur(seconds: float) -> float:
	return _dice.randfn(seconds, noise)


func slips_now() -> bool:
	return _dice.randf() < slips
