class_name FightShow
extends Node3D
## Gives the fight in its arena a look and a sound. Each child part has one job.

## `nearby` has been refreshed.
signal surveyed

const NEARBY_METRES := 20.0
const MOST_NEARBY := 16
const SURVEY_SECONDS := 0.2
## Sounds fade out over these metres from the player.
const EARSHOT := Vector2(6.0, 26.0)

@export var player: BattleFighter:
	get:
		return player if is_instance_valid(player) else null
## Both follow the Settings autoload, where there is one.
@export var shake := true
@export var flashes := true

var arena: BattleArena
## `get_time`, smoothed between steps as the bodies are.
var now := 0.0
## The living fighters nearest to the player, nearest first. Check that each is still valid.
var nearby: Array[BattleFighter] = []

var _parts: Array[ShowPart] = []
var _models: Dictionary[int, CharacterModel] = {}
var _time_before := 0.0
var _time_after := 0.0
var _time_jumped := 0.0
var _until_survey := 0.0

@onready var effects: BattleEffects = $BattleEffects
@onready var pool: FlourishPool = $Pool
@onready var speaker: Speaker = $Speaker


## Where a fighter's feet are drawn.
static func feet_of(fighter: BattleFighter) -> Vector3:
	return (fighter.get_parent() as Node3D).get_global_transform_interpolated().origin


## Untyped, because a freed node cannot be passed as a fighter.
static func is_present(fighter: Variant) -> bool:
	return is_instance_valid(fighter) and fighter.is_inside_tree()


## The arena that a show is under. With none, it says so and turns the show off.
static func find_arena(of_show: Node) -> BattleArena:
	var ancestor := of_show.get_parent()
	while ancestor and not ancestor is BattleArena:
		ancestor = ancestor.get_parent()
	if not ancestor:
		push_error("%s must be under a BattleArena." % of_show.get_path())
		of_show.process_mode = PROCESS_MODE_DISABLED
	return ancestor


func _ready() -> void:
	arena = find_arena(self)
	if not arena:
		return
	var settings := get_node_or_null(^"/root/Settings")
	if settings:
		settings.changed.connect(_obey.bind(settings))
		_obey(settings)
	for child in get_children():
		if child is ShowPart:
			_parts.append(child)
			child.fight = self
			child.begin()
	arena.fighter_added.connect(_watch)
	arena.fighter_removed.connect(_forget)
	arena.restored.connect(func() -> void: _time_jumped = arena.get_time() - _time_after)
	for fighter in arena.get_fighters():
		_watch(fighter)


func _physics_process(_delta: float) -> void:
	_time_before = _time_after
	_time_after = get_time()


func _process(delta: float) -> void:
	now = lerpf(_time_before, _time_after, Engine.get_physics_interpolation_fraction())
	_until_survey -= delta
	if _until_survey <= 0.0:
		_survey()
	for part in _parts:
		part.update()
	pool.advance(now)


## Arena time that goes straight on through a restore or a replay, so that what plays can finish.
func get_time() -> float:
	return arena.get_time() - _time_jumped


func play(scene: PackedScene, at: Vector3) -> Flourish:
	pool.flashes = flashes
	return pool.play(scene, at, get_time())


## Plays a sound from a place in the fight, a little differently each time.
func sound(id: StringName, at: Vector3, volume := 1.0) -> void:
	var loudness := 1.0 - smoothstep(EARSHOT.x, EARSHOT.y, distance_to(at))
	if loudness > 0.0:
		speaker.play(id, loudness * volume, randf_range(0.95, 1.05))


## Shakes the camera, by a strength from 0 to 1.
func jolt(strength: float) -> void:
	var camera := get_viewport().get_camera_3d() as FightCamera
	if shake and camera:
		camera.shake(strength)


func flash(fighter: BattleFighter, color: Color) -> void:
	if flashes and model_of(fighter):
		model_of(fighter).flash(color)


func distance_to(at: Vector3) -> float:
	return feet_of(player).distance_to(at) if is_present(player) else 0.0


func is_near(fighter: BattleFighter) -> bool:
	return is_present(fighter) and distance_to(feet_of(fighter)) < NEARBY_METRES


func model_of(fighter: BattleFighter) -> CharacterModel:
	var id := fighter.get_instance_id()
	if not is_instance_valid(_models.get(id)):
		var found := fighter.get_body().find_children("*", "CharacterModel", true, false)
		_models[id] = found.pop_front()
	return _models[id]


func head_of(fighter: BattleFighter) -> Vector3:
	var model := model_of(fighter)
	return feet_of(fighter) + Vector3.UP * (model.height if model else 1.8)


func chest_of(fighter: BattleFighter) -> Vector3:
	return feet_of(fighter).lerp(head_of(fighter), 0.6)


func _obey(settings: Node) -> void:
	shake = settings.shake
	flashes = settings.flashes


func _watch(fighter: BattleFighter) -> void:
	if _models.has(fighter.get_instance_id()):
		return
	_models[fighter.get_instance_id()] = null
	for part in _parts:
		part.watch(fighter)


func _forget(fighter: BattleFighter) -> void:
	_models.erase(fighter.get_instance_id())


func _survey() -> void:
	_until_survey = SURVEY_SECONDS
	var center := feet_of(player) if is_present(player) else global_position
	nearby = arena.get_fighters_near(center, NEARBY_METRES).slice(0, MOST_NEARBY)
	surveyed.emit()
