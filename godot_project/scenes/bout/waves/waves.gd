class_name Waves
extends Node3D
## Plays its Wave children in order, on the arena's clock.

signal wave_started(wave: Wave)
signal wave_cleared(wave: Wave)
signal enemy_entered(enemy: Enemy)
signal all_cleared

const FOES := 1

@export var player: Player
## The parent of everyone who enters.
@export var troops: Node3D

var running := true
## The wave in progress or about to begin, from 0.
var index := 0
## The foes on the field who must fall for this wave to end.
var standing: Array[Enemy] = []

var _begun := false
var _waiting: Array[Squad] = []
var _waited := 0.0
var _entered: Dictionary[StringName, int] = {}


func _ready() -> void:
	player.fighter.get_arena().stepped.connect(_on_stepped)


func get_wave() -> Wave:
	return get_child(mini(index, get_child_count() - 1))


func has_begun() -> bool:
	return _begun


## Those who have yet to fall in this wave, on the field or still to come.
func count_left() -> int:
	var left := standing.size()
	for squad: Squad in _waiting:
		left += squad.count if squad.must_fall else 0
	return left


## Cuts the lull before the next wave to at most these seconds.
func hurry(seconds: float) -> void:
	if not _begun:
		_waited = maxf(_waited, get_wave().lull - seconds)


## Brings in one fighter, who need not fall for the wave to end.
func enlist(scene: PackedScene, at: Vector3, notice_range: float, livery: Livery = null) -> Enemy:
	var enemy: Enemy = scene.instantiate()
	var kind := enemy.brain.archetype
	_entered[kind] = _entered.get(kind, 0) + 1
	enemy.brain.identity = "%s_%s_%d" % [owner.name.to_snake_case(), kind, _entered[kind]]
	enemy.brain.notice_range = notice_range
	enemy.fighter.team = FOES if livery == null else player.fighter.team
	if livery != null:
		enemy.wear(livery)
	enemy.position = troops.to_local(at)
	var toward := Vector3.FORWARD if livery != null else player.global_position - at
	enemy.rotation.y = atan2(-toward.x, -toward.z)
	troops.add_child(enemy, true)
	enemy_entered.emit(enemy)
	return enemy


func _on_stepped(seconds: float) -> void:
	if not running:
		return
	_waited += seconds
	if not _begun:
		if _waited >= get_wave().lull:
			_begin()
	elif not _waiting.is_empty():
		_send_in_squads()
	elif standing.is_empty():
		_clear()


func _begin() -> void:
	_begun = true
	_waited = 0.0
	_waiting = get_wave().get_squads()
	wave_started.emit(get_wave())
	_send_in_squads()


func _send_in_squads() -> void:
	while not _waiting.is_empty():
		var squad := _waiting[0]
		if squad.enters_when_left != Squad.AT_ONCE and standing.size() > squad.enters_when_left:
			_waited = 0.0
			return
		if _waited < squad.delay:
			return
		_waited = 0.0
		_waiting.pop_front()
		for number: int in squad.count:
			_send_in(squad, squad.get_place(number))


func _send_in(squad: Squad, at: Vector3) -> void:
	var enemy := enlist(squad.enemy, at, squad.notice_range, squad.livery)
	enemy.fighter.died.connect(_on_died.bind(enemy, squad))
	if squad.must_fall:
		standing.append(enemy)


func _on_died(enemy: Enemy, squad: Squad) -> void:
	standing.erase(enemy)
	_heal(squad.healing)
	if running and squad.reserves > 0:
		squad.reserves -= 1
		var behind := squad.global_basis.z * squad.reserves_behind
		_send_in(squad, squad.get_place(squad.reserves % squad.count) + behind)


func _clear() -> void:
	var wave := get_wave()
	if index == get_child_count() - 1:
		running = false
		all_cleared.emit()
		return
	index += 1
	_begun = false
	_waited = 0.0
	_heal(wave.healing)
	wave_cleared.emit(wave)


func _heal(share: float) -> void:
	if running and share > 0.0:
		player.fighter.heal(player.fighter.max_health * share)
