class_name TranslationTemplate
extends RefCounted
## Gathers every text that a player can see into a gettext template.
##
## From scripts it takes what is passed to tr() or translate(), and the prose in constants. From
## scenes and resources it takes the prose in properties. Prose begins with a capital, a brace or a
## bullet. From the rules it takes the names, texts and reasons in the data, and the phrases that
## explain a miss, a refusal, an effect or a rank. A scene's own data is read as the rules' is.

const PATH := "res://translations/riposte.pot"
const CORE := "rust/core"
const ADVENTURE := "rust/adventure"
const FOLDERS: Array[String] = [
	"addons/riposte_hud",
	"fighters",
	"menus",
	"saves",
	"scenes",
	"seats",
	"settings",
	"show",
	"teaching"
]
const STRING := r'"((?:[^"\\]|\\.)*)"'
const CALL := r"\b(?:tr|translate)\(\s*" + STRING
const CONSTANT := r"(?ms)^(?:const|@export\S* var) .*?$(?:\n[\t\]})].*?$)*"
const PROPERTY := r'(?m)^(?!resource_name|bones/)[\w/]+ = (?:(?:PackedString)?Array[^"\n]*)?".*$'
const LITERAL := r"([&^]?)" + STRING
const DATA_FIELD := r"\b(?:name|reason|text):\s*" + STRING
const EXPLANATION := r' \("\w+", ' + STRING + r"\)"
const DENIAL := r'(?m)^ +\w+, "\w+", ' + STRING + ";$"
## The core's files in which every string of words is a phrase for players.
const SUMMARIES: Array[String] = ["src/fight/effect/summary.rs", "src/rules/progression/perks.rs"]
const VARIANT := r"(?m)^    ([A-Z]\w+),$"
## The engine's names for the keys that have a word on them or a sign, which prompts translate.
const KEY_NAMES := (
	"Left Right Up Down Space Enter Escape Tab Shift Ctrl Alt Backspace CapsLock Insert Delete Home"
	+ " End PageUp PageDown Comma Period Slash BackSlash Semicolon Apostrophe Minus Equal"
	+ " BracketLeft BracketRight QuoteLeft"
)
const HEADER := 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'

## For each text, still escaped, the files that hold it.
var sources: Dictionary[String, Array] = {}


static func files_under(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		paths.append_array(files_under(folder.path_join(inner)))
	return paths


## `inside` is any folder in the repository, from which the rules' sources are found.
func gather(inside := ProjectSettings.globalize_path("res://")) -> void:
	while (
		not DirAccess.dir_exists_absolute(inside.path_join(CORE))
		and inside != inside.get_base_dir()
	):
		inside = inside.get_base_dir()
	var core := inside.path_join(CORE)
	var adventure := inside.path_join(ADVENTURE)
	for folder: String in FOLDERS:
		for path: String in files_under("res://" + folder):
			_gather_from_game(path)
	for key: String in KEY_NAMES.split(" "):
		_add(key, "keyboard")
	var packs := files_under(core.path_join("packs")) + files_under(adventure.path_join("packs"))
	for path: String in packs:
		_add_matches(DATA_FIELD, FileAccess.get_file_as_string(path), path.get_file())
	var phrases := FileAccess.get_file_as_string(core.path_join("src/control/combo/explain.rs"))
	_add_matches(EXPLANATION, phrases, "explain.rs")
	_gather_summaries(core)
	var denials := FileAccess.get_file_as_string(adventure.path_join("src/event.rs"))
	_add_matches(DENIAL, denials.replace("\r", ""), "event.rs")


func to_text() -> String:
	var text := HEADER
	var messages := sources.keys()
	messages.sort()
	for message: String in messages:
		text += '\n#: %s\nmsgid "%s"\nmsgstr ""\n' % [" ".join(sources[message]), message]
	return text


func _gather_summaries(core: String) -> void:
	var words := RegEx.create_from_string(r"^(?=.* ).*(?:^| )[A-Za-z]{2}")
	for file: String in SUMMARIES:
		var code := FileAccess.get_file_as_string(core.path_join(file))
		for literal: RegExMatch in RegEx.create_from_string(STRING).search_all(code):
			if words.search(literal.get_string(1)) != null:
				_add(literal.get_string(1), file.get_file())
	# A summary names a built-in stat by its id, in words.
	var stats := FileAccess.get_file_as_string(core.path_join("src/fight/stats/built_in.rs"))
	for found: RegExMatch in RegEx.create_from_string(VARIANT).search_all(
		stats.replace("\r", "").get_slice("pub enum Pool", 1)
	):
		_add(found.get_string(1).capitalize().to_lower(), "built_in.rs")


func _gather_from_game(path: String) -> void:
	var source := path.trim_prefix("res://")
	var holders := PROPERTY
	if path.get_extension() not in ["gd", "tscn", "tres", "ron"]:
		return
	var text := FileAccess.get_file_as_string(path).replace("\r", "")
	if path.get_extension() == "ron":
		_add_matches(DATA_FIELD, text, source)
		return
	if path.get_extension() == "gd":
		_add_matches(CALL, text, source)
		holders = CONSTANT
	for holder: RegExMatch in RegEx.create_from_string(holders).search_all(text):
		for literal: RegExMatch in RegEx.create_from_string(LITERAL).search_all(
			holder.get_string()
		):
			if literal.get_string(1).is_empty() and _is_prose(literal.get_string(2)):
				_add(literal.get_string(2), source)


func _is_prose(text: String) -> bool:
	return text.left(1) != text.left(1).to_lower() or text.left(1) in ["{", "•", "—"]


func _add_matches(pattern: String, text: String, source: String) -> void:
	for found: RegExMatch in RegEx.create_from_string(pattern).search_all(text):
		_add(found.get_string(1), source)


func _add(message: String, source: String) -> void:
	if not message.is_empty() and source not in sources.get_or_add(message, []):
		sources[message].append(source)
