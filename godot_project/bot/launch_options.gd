class_name LaunchOptions
extends RefCounted
## The game's own command line.

const USAGE := """usage: riposte -- [--scene NAME] [--seed N]
       riposte -- --bot [--scene NAME] [--seed N] [--bot-input on|off]
                        [--bot-policy reads|ignores|wrong|masher|imprecise|beginner]
       riposte -- --table SEEDS [--fights SCENE[:PART][@LEVEL],...]
                                [--players POLICY[:STYLE][@TELEGRAPH_SCALE],...]
       riposte -- --shots FOLDER [--only NAME]"""
const VALUED: PackedStringArray = [
	"--scene",
	"--seed",
	"--bot-input",
	"--bot-policy",
	"--shots",
	"--only",
	"--table",
	"--fights",
	"--players"
]
const BOT_SCENE := "village"
const BOT_SEED := 1

var scene := ""
var random_seed := Bout.ANY_SEED
var bot := false
var bot_input := true
var policy := Bot.Policy.READS
## With any, it prints the table of these fights and players.
var table_seeds := 0
var fights: Array = BotTable.FIGHTS
var players: Array = BotTable.PLAYERS
var shots_folder := ""
var only := ""
## What is wrong with the arguments. Empty when nothing is.
var problem := ""


static func path_of(scene_name: String) -> String:
	return "res://scenes/%s/%s.tscn" % [scene_name, scene_name]


static func get_scenes() -> Array:
	var folders := Array(ResourceLoader.list_directory("res://scenes"))
	var names := folders.map(func(folder: String) -> String: return folder.trim_suffix("/"))
	return names.filter(func(each: String) -> bool: return ResourceLoader.exists(path_of(each)))


func _init(arguments := PackedStringArray()) -> void:
	var left := Array(arguments)
	while not left.is_empty() and problem.is_empty():
		var flag: String = left.pop_front()
		if flag == "--bot":
			bot = true
		elif flag not in VALUED:
			problem = "There is no option `%s`." % flag
		elif left.is_empty() or left[0].is_empty():
			problem = "%s needs a value." % flag
		else:
			_take(flag, left.pop_front())
	if bot and scene.is_empty():
		scene = BOT_SCENE
	if bot and random_seed == Bout.ANY_SEED:
		random_seed = BOT_SEED


func _take(flag: String, value: String) -> void:
	match flag:
		"--scene":
			_choose(flag, value, get_scenes())
			scene = value
		"--seed":
			random_seed = value.left(18).to_int()
			if str(random_seed) != value or random_seed < 0:
				problem = "--seed takes a whole number from 0 up, not `%s`." % value
		"--bot-input":
			bot_input = _choose(flag, value, ["on", "off"]) == 0
		"--bot-policy":
			policy = _choose(flag, value, _get_policies()) as Bot.Policy
		"--table":
			table_seeds = value.left(9).to_int()
			if str(table_seeds) != value or table_seeds < 1:
				problem = "--table takes a number of seeds from 1 up, not `%s`." % value
		"--fights":
			fights = _take_list(flag, value, get_scenes())
		"--players":
			players = _take_list(flag, value, _get_policies())
		"--shots":
			shots_folder = value
		"--only":
			only = value


func _get_policies() -> Array:
	return Bot.Policy.keys().map(func(key: String) -> String: return key.to_lower())


func _take_list(flag: String, value: String, names: Array) -> Array:
	var entries := Array(value.split(","))
	for entry: String in entries:
		_choose(flag, BotTable.split(entry)[0], names)
		if BotTable.split(entry)[2] <= 0.0:
			problem = "%s takes a number over 0 after the @, not `%s`." % [flag, entry]
	return entries


func _choose(flag: String, value: String, choices: Array) -> int:
	if value not in choices:
		problem = "%s takes one of %s, not `%s`." % [flag, ", ".join(choices), value]
	return maxi(choices.find(value), 0)
