extends Node
## The player's options and bindings, kept in a JSON file. Autoloaded as Settings.

signal changed
## A browser has left full screen by itself.
signal fullscreen_lost

const DEFAULTS: Dictionary[StringName, Variant] = {
	&"beat_scale": 1.0,
	&"input_latency": 0.0,
	&"telegraph_scale": 1.0,
	&"stops_clock": false,
	&"army_size": 260.0,
	&"language": "",
	&"mouse_aim": true,
	&"shake": true,
	&"flashes": true,
	&"fullscreen": false,
	&"master_volume": 0.8,
	&"music_volume": 0.7,
	&"effects_volume": 1.0,
}
## The least and the most that a number may be. Any other lies between 0 and 1.
const LIMITS: Dictionary[StringName, Vector2] = {
	&"beat_scale": Vector2(1.0, 2.0),
	&"input_latency": Vector2(-0.1, 0.25),
	&"telegraph_scale": Vector2(0.5, 2.0),
	&"army_size": Vector2(260.0, 5000.0),
}
const BUSES: Dictionary[StringName, StringName] = {
	&"master_volume": &"Master", &"music_volume": &"Music", &"effects_volume": &"Effects"
}
## A browser plays sounds without the Master bus's limiter, so it needs room for loud moments.
const WEB_HEADROOM := 0.7

## Empty: the settings are neither read nor written.
var path := "user://settings.json"
## What was wrong with the file, in words for the player. Empty when it was sound.
var problem := ""

var beat_scale: float
var input_latency: float
var telegraph_scale: float
var stops_clock: bool
var army_size: float
## A locale. Empty, or one that is not loaded, is the system's.
var language: String
var mouse_aim: bool
var shake: bool
var flashes: bool
var fullscreen: bool
var master_volume: float
var music_volume: float
var effects_volume: float

## Untyped, as they may have been freed.
var _fighters := []
var _system_locale := TranslationServer.get_locale()
var _was_fullscreen := false


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	set_process(Platform.is_web)
	load_file()


func _process(_delta: float) -> void:
	notice_window(get_window().mode)


## Has the option follow a browser's window, which the player can change without the game.
func notice_window(mode: Window.Mode) -> void:
	var is_full := mode in [Window.MODE_FULLSCREEN, Window.MODE_EXCLUSIVE_FULLSCREEN]
	if _was_fullscreen and not is_full and fullscreen:
		fullscreen = false
		changed.emit()
		fullscreen_lost.emit()
	_was_fullscreen = is_full


## Gives the options to a fighter, its arena and the HUD, now and whenever they change.
func apply_to(fighter: BattleFighter) -> void:
	if fighter not in _fighters:
		_fighters.append(fighter)
	_apply_to_fight.call_deferred()
	_apply_to_fight()


## Sets one option, applies it and saves.
func change(option: StringName, value: Variant) -> Error:
	if not _is_valid(option, value):
		return ERR_INVALID_PARAMETER
	set(option, value)
	if option == &"fullscreen":
		_apply_window()
	elif option == &"language":
		_apply_language()
		get_tree().call_group(InputPrompts.GROUP, &"refresh")
	_apply()
	return save_file()


func load_file() -> void:
	problem = ""
	for option: StringName in DEFAULTS:
		set(option, DEFAULTS[option])
	Bindings.reset()
	if FileAccess.file_exists(path):
		problem = _read(FileAccess.get_file_as_string(path))
	# A browser allows it only in answer to a press.
	fullscreen = fullscreen and not Platform.is_web
	if fullscreen:
		_apply_window()
	_apply_language()
	_apply()


## Writes beside the file and then swaps. A damaged file first moves to `get_aside_path()`.
func save_file() -> Error:
	if path.is_empty():
		return OK
	if not problem.is_empty() and FileAccess.file_exists(path):
		var moved := DirAccess.rename_absolute(path, get_aside_path())
		if moved != OK:
			return moved
	problem = ""
	var content := {"bindings": Bindings.to_codes()}
	for option: StringName in DEFAULTS:
		content[String(option)] = get(option)
	var file := FileAccess.open(path + ".new", FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var written := file.store_line(JSON.stringify(content, "\t"))
	file.close()
	return DirAccess.rename_absolute(path + ".new", path) if written else ERR_FILE_CANT_WRITE


## Words for the player about a `save_file` that failed.
func describe_failure(status: Error) -> String:
	var text := tr("The change is in use, but could not be saved: {cause}")
	return text.format({"cause": error_string(status)})


## A name that no earlier damaged file has taken.
func get_aside_path() -> String:
	var number := 1
	while FileAccess.file_exists("%s.damaged-%d" % [path, number]):
		number += 1
	return "%s.damaged-%d" % [path, number]


# Takes every sound entry, and returns what was wrong with the rest.
func _read(text: String) -> String:
	var json := JSON.new()
	if json.parse(text) != OK:
		var place := {"line": json.get_error_line() + 1, "cause": json.get_error_message()}
		return tr("Line {line}: {cause}").format(place)
	if not json.data is Dictionary:
		return tr("The file holds no settings.")
	var faulty := PackedStringArray()
	for option: StringName in DEFAULTS:
		var value: Variant = json.data.get(String(option), DEFAULTS[option])
		if _is_valid(option, value):
			set(option, value)
		else:
			faulty.append(option)
	var codes: Variant = json.data.get("bindings", {})
	faulty.append_array(Bindings.from_codes(codes) if codes is Dictionary else ["bindings"])
	if faulty.is_empty():
		return ""
	return tr("These entries can't be used: {names}").format({"names": ", ".join(faulty)})


func _is_valid(option: StringName, value: Variant) -> bool:
	if not DEFAULTS.has(option) or typeof(value) != typeof(DEFAULTS[option]):
		return false
	var limits: Vector2 = LIMITS.get(option, Vector2(0.0, 1.0))
	return value is not float or (value >= limits.x and value <= limits.y)


func _apply() -> void:
	for option: StringName in BUSES:
		var bus := AudioServer.get_bus_index(BUSES[option])
		if bus >= 0:
			var room := WEB_HEADROOM if Platform.is_web and option == &"master_volume" else 1.0
			AudioServer.set_bus_volume_linear(bus, get(option) * room)
	_apply_to_fight()
	get_tree().call_group(InputPrompts.GROUP, &"refresh")
	changed.emit()


func _apply_language() -> void:
	TranslationServer.set_locale(language if language in Languages.list() else _system_locale)


func _apply_window() -> void:
	get_window().mode = Window.MODE_FULLSCREEN if fullscreen else Window.MODE_WINDOWED


func _apply_to_fight() -> void:
	_fighters = _fighters.filter(is_instance_valid)
	if _fighters.is_empty():
		return
	for fighter: BattleFighter in _fighters:
		fighter.beat_scale = beat_scale
		fighter.input_latency = input_latency
		if fighter.is_inside_tree() and fighter.get_arena() != null:
			fighter.get_arena().telegraph_scale = telegraph_scale
	get_tree().set_group(&"fight_huds", "flashes", flashes)
