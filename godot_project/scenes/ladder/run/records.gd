class_name LadderRecords
extends Node
## The run in progress and the records, for each size of party.
##
## They are the flags of a book of their own, which a second Progress keeps. So the file is written
## as safely as the main save, and the player is asked what to do if it is damaged.

## The file has been read, after any question about it.
signal settled

const FILE := "ladder.ron"
const LATEST := 5

var players := 1
var rungs := 1
## Whether the run that was last finished is the best so far.
var was_best := false

@onready var _flags: BattleAdventure = $Flags


func open(party_size: int, rung_count: int) -> void:
	players = party_size
	rungs = rung_count
	$Keeper.path = Progress.path
	$Keeper.enabled = Progress.enabled
	$Keeper.settled.connect(settled.emit)
	$Keeper.attach($Book, FILE)


func is_over(run: LadderRun) -> bool:
	return run.lives == 0 or run.climbed == rungs


## The run in progress, or null.
func get_run() -> LadderRun:
	var run := _read("run")
	if run == null or is_over(run):
		return null
	for player: int in players:
		var ids := _get_artifact_ids().filter(
			func(id: String) -> bool: return _get_flag(_worn(player, id)) > 0
		)
		run.artifacts[player] = PackedStringArray(ids)
	return run


func get_best() -> LadderRun:
	return _read("best")


## The finished runs, newest first.
func get_latest() -> Array[LadderRun]:
	var latest: Array[LadderRun] = []
	for place: int in LATEST:
		latest.append(_read("latest%d" % place))
	return latest.filter(func(run: LadderRun) -> bool: return run != null)


func count_runs() -> int:
	return _get_flag("runs")


func count_wins() -> int:
	return _get_flag("wins")


## Saves it as the run in progress. Null: there is none.
func keep(run: LadderRun) -> void:
	_write("run", run)
	for player: int in players:
		for id: String in _get_artifact_ids():
			_set_flag(_worn(player, id), int(run != null and id in run.artifacts[player]))
	$Keeper.save()


## Moves a run that is won, lost or given up into the records.
func finish(run: LadderRun) -> void:
	was_best = run.climbed > 0 and run.beats(get_best())
	if was_best:
		_write("best", run)
	var latest := ([run] + Array(get_latest())).slice(0, LATEST)
	for place: int in latest.size():
		_write("latest%d" % place, latest[place])
	_set_flag("runs", count_runs() + 1)
	_set_flag("wins", count_wins() + int(run.climbed == rungs))
	keep(null)


func _read(slot: String) -> LadderRun:
	if _get_flag(slot) == 0:
		return null
	var run := LadderRun.new(_get_flag(slot + "_seed"), players)
	run.climbed = mini(_get_flag(slot + "_climbed"), rungs)
	run.lives = mini(_get_flag(slot + "_lives"), LadderRun.LIVES)
	run.seconds = _get_flag(slot + "_seconds")
	return run


func _write(slot: String, run: LadderRun) -> void:
	_set_flag(slot, int(run != null))
	_set_flag(slot + "_seed", run.random_seed if run else 0)
	for field: String in ["climbed", "lives", "seconds"]:
		_set_flag(slot + "_" + field, run.get(field) if run else 0)


func _get_artifact_ids() -> Array:
	return _flags.get_all_items(&"artifact").map(func(item: Dictionary) -> String: return item.id)


func _worn(player: int, id: String) -> String:
	return "player%d_%s" % [player + 1, id]


func _get_flag(flag: String) -> int:
	return maxi(_flags.get_flag("party%d_%s" % [players, flag]), 0)


func _set_flag(flag: String, value: int) -> void:
	_flags.set_flag("party%d_%s" % [players, flag], value)
