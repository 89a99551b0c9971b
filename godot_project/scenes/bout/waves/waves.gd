class_name Waves
extends Node3D
## The site of a bout's encounter. It tells the encounter's squads as the waves that a player sees.
##
## For a lone player the encounter's team is nobody's. With the player as a member it would free its
## foes as the player fell, and rouse those who are meant to hold their ground.

signal wave_started(wave: Wave)
signal wave_cleared(wave: Wave)

@export var encounter: BattleEncounter
@export var link: FightLink

## The name of the Wave to begin at, for a checkpoint. Set it before this enters the tree.
var resumes_at := ""
var all: Array[Wave] = []
## The wave in progress or about to begin, from 0.
var index := 0
## The foes on the field who must fall.
var standing: Array[Enemy]:
	get:
		var bodies := encounter.get_enemies().map(
			func(it: BattleFighter) -> Node: return it.get_body()
		)
		return Array(bodies, TYPE_OBJECT, &"Node3D", Enemy)

var _begun := false
var _skipped: Array[Wave] = []
var _squads: Array[Squad] = []
## For each wave, the foes of the waves after it.
var _later: Array[int] = []


# Not _ready, by when the encounter has taken the placed enemies away.
func _enter_tree() -> void:
	_squads.assign(find_children("*", "Squad", false, false))
	for squad: Squad in _squads:
		if squad is Wave:
			all.append(squad)
			_later.append(0)
		for earlier: int in all.size() - 1:
			_later[earlier] += squad.find_children("*", "EnemyBrain", true, false).size()
	for wave: Wave in all:
		if wave.name == resumes_at:
			_skip_to(wave)


func _ready() -> void:
	if Online.is_guest():
		return
	link.peer_joined.connect(_on_peer_joined)
	encounter.wave_started.connect(_on_squad_called)
	encounter.enemy_entered.connect(func(foe: BattleFighter) -> void: foe.died.connect(_on_died))
	start_within(get_wave().delay)


func get_wave() -> Wave:
	return all[index]


func has_begun() -> bool:
	return _begun


## Those who have yet to fall in this wave, on the field or still to come.
func count_left() -> int:
	return encounter.get_enemies_left() - _later[index]


## Ends the quiet before the first wave after at most these seconds.
func start_within(seconds: float) -> void:
	if encounter.get_state() == &"waiting" and not Online.is_guest():
		var quiet := encounter.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		quiet.tween_callback(encounter.start).set_delay(seconds)


## No more come.
func stop() -> void:
	encounter.process_mode = Node.PROCESS_MODE_DISABLED


# The encounter passes over a squad that holds no enemy.
func _skip_to(wave: Wave) -> void:
	index = all.find(wave)
	_skipped = all.slice(0, index)
	while _squads[0] != wave:
		for enemy: Enemy in _squads.pop_front().find_children("*", "Enemy", true, false):
			enemy.free()


func _on_squad_called(number: int) -> void:
	# The encounter has one lull for all of its waves, so it is given each in turn.
	if number + 1 < _squads.size():
		encounter.next_wave_at = _squads[number + 1].enters_when_left
		encounter.wave_delay = _squads[number + 1].delay
	if _squads[number] is Wave:
		_reach(all.find(_squads[number]), true)


func _on_died() -> void:
	if count_left() == 0 and index + 1 < all.size() and encounter.can_process():
		_reach(index + 1, false)


func _on_peer_joined(peer: int) -> void:
	if _begun or index > _skipped.size():
		_reach.rpc_id(peer, index, _begun)


# The host counts the waves, since one who joins late has not seen them pass.
@rpc("reliable")
func _reach(wave: int, begins: bool) -> void:
	index = clampi(wave, 0, all.size() - 1)
	_begun = begins
	link.tell(_reach, [wave, begins])
	if begins:
		wave_started.emit(get_wave())
		# The companies that came with earlier waves would still be on the field.
		while _skipped:
			_skipped.pop_front().began.emit()
		get_wave().began.emit()
	else:
		wave_cleared.emit(all[index - 1])
