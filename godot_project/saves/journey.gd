extends Node
## The player's way through the fights: where they are, their best ranks and their lessons.
## Autoloaded as Journey. It is kept beside Progress's save, and only when that is.

const FILE := "journey.json"

var route: JourneyRoute = preload("res://scenes/bout/journey/route.tres")
var record := JourneyRecord.new()
## The checkpoints of several who play together. They last until the title, as a guest's levels do.
var party_record := JourneyRecord.new()

var _path := ""

@onready var _file := JourneyFile.new()


func _ready() -> void:
	add_child(_file)


## Call it as a scene opens. The file is read each time, since a second window may have written it.
func open() -> void:
	var path := Progress.path.get_base_dir().path_join(FILE) if Progress.enabled else ""
	var is_other := path != _path or path.is_empty()
	_path = path
	if is_other:
		record = JourneyRecord.new()
		party_record = JourneyRecord.new()
	if path and (is_other or not (Progress.is_declined() or _file.is_behind(path))):
		record = _file.read(path)


func save() -> void:
	if _path and not Progress.is_declined():
		_file.write(record)


## Where Continue leads. The book places a hero who has fought, but has no journey yet.
func get_current(book: ComboBook) -> JourneyStage:
	var stages := route.get_all()
	for stage: JourneyStage in stages:
		if stage.get_id() == record.at:
			return stage
	if record.at:
		return _find_unwon(stages)
	var level := get_top_level(book)
	var current := stages[0]
	for stage: JourneyStage in stages:
		if stage.starts_at_level > 0 and stage.starts_at_level <= level:
			current = stage
	return current


func get_top_level(book: ComboBook) -> int:
	return Array(book.get_styles()).map(book.get_level).max()


## Moves on to the next fight that is not yet won. Returns whether the rank is the best so far.
func win(fight: JourneyStage, rank: String) -> bool:
	var earlier: String = record.ranks.get(fight.get_id(), "")
	var is_best := earlier.is_empty() or Tally.RANKS[rank] < Tally.RANKS[earlier]
	if is_best:
		record.ranks[fight.get_id()] = rank
	record.at = _find_unwon(route.get_after(fight)).get_id()
	save()
	return is_best


func learn(lesson: String) -> void:
	if lesson not in record.lessons:
		record.lessons.append(lesson)
		save()


## Its title, with the wave at which it would go on.
func describe(stage: JourneyStage) -> String:
	if not record.checkpoints.has(stage.get_id()):
		return tr(stage.title)
	var wave := int(record.checkpoints[stage.get_id()].number)
	return tr("{fight}, wave {number}").format({"fight": tr(stage.title), "number": wave})


# The sequel has no rank, so there is always one.
func _find_unwon(stages: Array[JourneyStage]) -> JourneyStage:
	return stages.filter(func(it: JourneyStage) -> bool: return it.get_id() not in record.ranks)[0]
