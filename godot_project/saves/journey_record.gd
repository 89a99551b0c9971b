class_name JourneyRecord
extends RefCounted
## How far a player has come, and its text in a file. Fights go by their JourneyStage's id.

const FORMAT := 1

## The stage that Continue opens. Empty before the first fight.
var at := ""
## The best of Tally.RANKS in each fight that was won.
var ranks := {}
## For each fight that was left midway: its `wave` by name, that wave's `number`, and the `tally`.
var checkpoints := {}
## The names of the lessons that are learned.
var lessons := []

## What was wrong with the text, in words for the player.
var problem := ""
## Nothing could be taken from the text.
var is_lost := false
var is_from_newer_game := false


## Takes every sound entry, and names the rest in `problem`.
static func from_text(text: String) -> JourneyRecord:
	var record := JourneyRecord.new()
	record._read(text)
	return record


func to_text() -> String:
	var content := {
		"format": FORMAT, "at": at, "ranks": ranks, "checkpoints": checkpoints, "lessons": lessons
	}
	return JSON.stringify(content, "\t", false)


func _read(text: String) -> void:
	var json := JSON.new()
	is_lost = true
	if json.parse(text) != OK:
		var place := {"line": json.get_error_line() + 1, "cause": json.get_error_message()}
		problem = tr("Line {line}: {cause}").format(place)
	elif json.data is not Dictionary or json.data.get("format") is not float:
		problem = tr("The file holds no journey.")
	elif json.data.format > FORMAT:
		is_from_newer_game = true
	else:
		is_lost = false
		var faulty := ", ".join(_take(json.data))
		if faulty:
			problem = tr("These entries can't be used: {names}").format({"names": faulty})


# Returns the names of the entries that it could not take, or did not find.
func _take(content: Dictionary) -> PackedStringArray:
	var faulty := PackedStringArray()
	content.erase("format")
	for part: String in ["at", "ranks", "checkpoints", "lessons"]:
		if typeof(content.get(part)) == typeof(get(part)):
			set(part, content[part])
		else:
			faulty.append(part)
		content.erase(part)
	faulty.append_array(content.keys())
	for fight: String in ranks.keys():
		if ranks[fight] is not String or not Tally.RANKS.has(ranks[fight]):
			ranks.erase(fight)
			faulty.append("ranks/" + fight)
	for fight: String in checkpoints.keys():
		if not _is_checkpoint(checkpoints[fight]):
			checkpoints.erase(fight)
			faulty.append("checkpoints/" + fight)
	var names := lessons.filter(func(lesson: Variant) -> bool: return lesson is String)
	if names.size() < lessons.size():
		lessons = names
		faulty.append("lessons")
	return faulty


func _is_checkpoint(entry: Variant) -> bool:
	return (
		entry is Dictionary
		and entry.get("wave") is String
		and _is_count(entry.get("number"))
		and entry.get("tally") is Dictionary
		and Tally.COUNTS.all(func(count: String) -> bool: return _is_count(entry.tally.get(count)))
	)


func _is_count(value: Variant) -> bool:
	return value is float and value >= 0.0 and value < 1e9
