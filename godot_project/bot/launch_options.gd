class_name LaunchOptions
extends RefCounted
## The game's own command line.

const USAGE := """usage: riposte -- [--scene NAME] [--seed N]
       riposte -- --host PORT [--websocket] [--bind ADDRESS] [--scene village|swarm]
       riposte -- --join [ws://]ADDRESS[:PORT]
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
	"--players",
	"--host",
	"--bind",
	"--join"
]
const BOT_SCENE := "village"
const BOT_SEED := 1
const NO_PORT := -1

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
var host_port := NO_PORT
var websocket := false
var bind_address := "*"
var join_address := ""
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
		elif flag == "--websocket":
			websocket = true
		elif flag not in VALUED:
			problem = "There is no option `%s`." % flag
		elif left.is_empty() or left[0].is_empty():
			problem = "%s needs a value." % flag
		else:
			_take(flag, left.pop_front())
	if problem.is_empty():
		problem = _find_clash()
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
		"--host":
			host_port = value.left(9).to_int()
			if str(host_port) != value or host_port < 0 or host_port > Sockets.MOST_PORT:
				problem = "--host takes a port up to %d, not `%s`." % [Sockets.MOST_PORT, value]
		"--bind":
			bind_address = value
			if not value.is_valid_ip_address():
				problem = "--bind takes an IP address, not `%s`." % value
		"--join":
			join_address = value
			if Sockets.url_of(value, 1).is_empty() and not value.is_valid_ip_address():
				problem = "--join takes an address such as ws://host:7777, not `%s`." % value


func _find_clash() -> String:
	var is_scripted := bot or table_seeds > 0 or not shots_folder.is_empty()
	if join_address and (host_port != NO_PORT or scene or is_scripted):
		return "--join goes alone: the host picks the scene."
	if host_port == NO_PORT:
		return "--websocket and --bind need --host." if websocket or bind_address != "*" else ""
	if Platform.is_web:
		return "A browser can't host."
	if is_scripted or (scene and path_of(scene) not in Online.SCENES):
		return "--host is for people, in the village or the swarm."
	return ""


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
