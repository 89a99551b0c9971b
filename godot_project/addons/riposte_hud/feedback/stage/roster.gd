class_name FeedbackRoster
extends RefCounted
## Chooses whom the feedback attends to: the players, and the fighters nearest to them. Only those
## have their signals connected, so a crowd of thousands costs little more than a few dozen.

## A fighter is now attended to, or is no longer.
signal admitted(fighter: BattleFighter)
signal dropped(id: int)

const MOST_PLAYERS := 4

var players: Array[BattleFighter] = []
## The living who are attended to, nearest to a player first.
var nearby: Array[BattleFighter] = []
## The instance ids of all who are attended to.
var watched: Dictionary[int, bool] = {}

## Set when a fighter has been freed, which can then no longer say who it was.
var has_lost_some := false

var _fight: FightFeedback
var _known: Dictionary[int, bool] = {}
## The instance ids of the fighters that take presses and have no brain.
var _candidates: Array[int] = []


func _init(fight: FightFeedback) -> void:
	_fight = fight


## Returns false for one that is known already.
func add(fighter: BattleFighter) -> bool:
	var id := fighter.get_instance_id()
	if _known.has(id):
		return false
	_known[id] = true
	if not fighter.get_brain() and _is_steered(fighter):
		_candidates.append(id)
	if fighter == _fight.player or id in _candidates:
		find_players()
	if watched.size() < _fight.most_fighters:
		_admit(fighter)
	return true


func remove(id: int) -> void:
	_known.erase(id)
	_candidates.erase(id)
	if watched.erase(id):
		dropped.emit(id)


func find_players() -> void:
	players = []
	for id: int in [_fight.player.get_instance_id()] if _fight.player else _candidates:
		var fighter := instance_from_id(id) as BattleFighter
		var is_here := _known.has(id) and FeedbackModel.is_present(fighter) and fighter.is_local()
		if is_here and players.size() < MOST_PLAYERS:
			players.append(fighter)
			_admit(fighter)


func survey() -> void:
	for id: int in _known.keys() if has_lost_some else []:
		if not is_instance_id_valid(id):
			remove(id)
	has_lost_some = false
	find_players()
	var is_crowd := _known.size() > _fight.most_fighters
	var centers := get_centers()
	var share := ceili(float(_fight.most_fighters) / centers.size()) if is_crowd else _known.size()
	var chosen: Dictionary[int, bool] = {}
	nearby = []
	for center in centers:
		var near := _fight.space.fighters_near(center, _fight.crowd_range if is_crowd else INF)
		for fighter: BattleFighter in near.slice(0, share):
			var id := fighter.get_instance_id()
			if _known.has(id) and not chosen.has(id):
				chosen[id] = true
				nearby.append(fighter)
				_admit(fighter)
	for fighter in players:
		chosen[fighter.get_instance_id()] = true
	for id: int in watched.keys() if is_crowd else []:
		if not chosen.has(id):
			watched.erase(id)
			dropped.emit(id)


## Whether the player at this place in [member players] feels a cue.
func is_felt(moment: FeedbackMoment, seat: int) -> bool:
	if moment.cue.felt_by_all:
		return not moment.at.is_finite() or _fight.distance_to(moment.at) < _fight.crowd_range
	return (
		seat < players.size()
		and FeedbackModel.is_present(players[seat])
		and players[seat] in [moment.fighter, moment.other]
	)


## Where the players stand, or with none what the camera looks at.
func get_centers() -> PackedVector3Array:
	var centers := PackedVector3Array()
	for each: Variant in players:
		if FeedbackModel.is_present(each):
			centers.append(_fight.space.to_meters(each.get_parent().global_position))
	if centers.is_empty():
		centers.append(_fight.space.center_of(_fight.get_views()[0]))
	return centers


func _admit(fighter: BattleFighter) -> void:
	if not watched.has(fighter.get_instance_id()):
		watched[fighter.get_instance_id()] = true
		admitted.emit(fighter)


static func _is_steered(fighter: BattleFighter) -> bool:
	for sibling in fighter.get_parent().get_children():
		if sibling is ComboTracker or sibling is ComboBook or sibling is BattleLockOn:
			return true
	return fighter.tracker != null
