@tool
class_name FightFeedback
extends Node
## Gives the fight in one arena its look and its sound, in 2D or in 3D. Each child is a
## [FeedbackPart] with one job, and may be deleted. A [FeedbackMap] says what they play.

## A cue was given. The parts that flash, sound, shake and rumble act on this.
signal cued(moment: FeedbackMoment)
## A hit landed on someone who is shown. In a crowd this is far cheaper to hear than the arena's.
signal hit_shown(hit: BattleHit)
## [member nearby] has been refreshed.
signal surveyed

const SURVEY_SECONDS := 0.2

## Whom the fight is shown for. Unset, every fighter that has a [ComboBook], a [ComboTracker] or a
## [BattleLockOn] and no brain, up to four.
@export var player: BattleFighter:
	get:
		return player if is_instance_valid(player) else null
	set(value):
		player = value
		if roster:
			roster.find_players()
## Unset, the player's arena, the one above this node, the first in the scene, or the default one.
## It is read once, when this node is ready.
@export var arena: BattleArena
## Your own scenes and sounds. What it leaves out comes from [member built_in].
@export var map: FeedbackMap:
	set(value):
		map = value
		update_configuration_warnings()
## The cues that ship with Riposte. Clear it to have only your own.
@export var built_in: FeedbackMap:
	set(value):
		built_in = value
		update_configuration_warnings()
## For a split screen, each player's viewport in turn. Empty is the one that this node is in.
@export var views: Array[Viewport] = []

@export_group("Comfort")
## Whether the camera shakes.
@export var shake := true
## Whether fighters and sparks flash.
@export var flashes := true
## Whether pads rumble.
@export var rumble := true

@export_group("2D")
## The z index of telegraphs and rings. Put it between your floor's and your fighters'.
@export var ground_z_index := 0
## The z index of sparks, trails and projectiles.
@export var air_z_index := 10

@export_group("Budget")
## With more fighters than this, only so many of the nearest are attended to.
@export_range(1, 256, 1, "or_greater") var most_fighters := 48
## How far from a player a crowd is shown.
@export_range(1.0, 100.0, 0.5, "or_greater", "suffix:m") var crowd_range := 20.0
## How many cues in which no player takes part are given in one frame.
@export_range(1, 128, 1, "or_greater") var most_cues := 24
## How many of one scene play at once. One more takes the place of the oldest.
@export_range(1, 64, 1, "or_greater") var most_playing := 10
## How many of one lasting scene, such as an arrow, are shown at once.
@export_range(1, 256, 1, "or_greater") var most_held := 48

## [method get_time], smoothed between steps as the bodies are.
var now := 0.0
var cues := FeedbackCues.new(self)
var roster: FeedbackRoster
var space: FeedbackSpace
var pool: FeedbackPool
var effects: BattleEffects
## Check that each of these is still present.
var players: Array[BattleFighter]:
	get:
		return roster.players if roster else ([] as Array[BattleFighter])
## The living fighters that are attended to, nearest first. Check that each is still present.
var nearby: Array[BattleFighter]:
	get:
		return roster.nearby if roster else ([] as Array[BattleFighter])

var _models: Dictionary[int, FeedbackModel] = {}
var _parts: Array[FeedbackPart] = []
var _clock: FeedbackClock
var _until_survey := 0.0
var _cues_given := 0
var _has_dimension := false


## Untyped, because a freed node cannot be passed as a fighter.
static func is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func _ready() -> void:
	if Engine.is_editor_hint():
		set_process(false)
		set_physics_process(false)
		return
	for fault in _get_configuration_warnings():
		push_warning("%s: %s" % [get_path(), fault])
	arena = _find_arena()
	space = FeedbackSpace.new(arena)
	space.pixels_per_meter = arena.pixels_per_meter
	_clock = FeedbackClock.new(arena)
	pool = FeedbackPool.new()
	pool.fight = self
	add_child(pool, false, INTERNAL_MODE_BACK)
	_add_effects()
	roster = FeedbackRoster.new(self)
	roster.admitted.connect(_on_admitted)
	roster.dropped.connect(_on_dropped)
	for child in get_children():
		if child is FeedbackPart:
			add_part(child)
	arena.hit_resolved.connect(_on_hit_resolved)
	arena.fighter_added.connect(_on_fighter_added)
	arena.fighter_removed.connect(_on_fighter_removed)
	arena.restored.connect(func() -> void: _until_survey = 0.0)
	for fighter in arena.get_fighters():
		_on_fighter_added(fighter)


func _notification(what: int) -> void:
	if (
		what == NOTIFICATION_PREDELETE
		and is_instance_valid(effects)
		and effects.get_parent() != self
	):
		effects.queue_free()


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(arena):
		return
	_clock.note_step()
	if space.is_flat and get_tree().physics_interpolation:
		for model: FeedbackModel in _models.values():
			model.note_step()


func _process(delta: float) -> void:
	refresh(delta)


func _get_configuration_warnings() -> PackedStringArray:
	if not map and not built_in:
		return [
			"It has no cues to play. Set Map, or add fight_feedback.tscn in place of this node."
		]
	return map.get_faults() if map else PackedStringArray()


## Brings all that is shown up to date. It is called each frame.
func refresh(delta: float) -> void:
	if not is_instance_valid(arena):
		return
	now = _clock.get_smooth_time() if get_tree().physics_interpolation else get_time()
	_cues_given = 0
	_until_survey -= delta
	if _until_survey <= 0.0 and _has_dimension:
		_survey()
	for part in _parts:
		part.update(delta)
	pool.advance(now, _clock.get_pace() if pool.has_animations else 1.0)


## Arena time that goes straight on through a restore or a replay, so that what plays can finish.
func get_time() -> float:
	return _clock.get_time()


## Plays all of a cue. Returns its flourish, or null if it has none or is left out.
func give(cue: FeedbackCue, moment: FeedbackMoment) -> Flourish:
	if not cue or not is_inside_tree():
		return null
	if moment.at.is_finite() and not is_player(moment.fighter) and not is_player(moment.other):
		_cues_given += 1
		if _cues_given > most_cues:
			return null
	moment.cue = cue
	var model := model_of(moment.fighter) if is_present(moment.fighter) else null
	if model:
		moment.at = _place_of(cue, model, moment.at)
	var flourish := play(cues.scene_of(cue), moment.at) if moment.is_seen else null
	if flourish:
		flourish.facing(moment.direction)
		if cue.fits_radius and moment.radius > 0.0:
			flourish.sized(moment.radius)
		if cue.follows and model:
			flourish.riding(model)
	cued.emit(moment)
	return flourish


## Gives an event's cue at a fighter's feet, if that fighter is shown.
func announce(key: StringName, fighter: BattleFighter) -> Flourish:
	return (
		give(cues.event(key), FeedbackMoment.new(fighter, feet_of(fighter)))
		if shows(fighter)
		else null
	)


## Plays a scene once. Returns null if it can't be shown.
func play(scene: PackedScene, at: Vector3) -> Flourish:
	return pool.play(scene, at, get_time()) if scene and at.is_finite() else null


## Keeps a cue's scene at `at`, or where the cue places it on `fighter`, until the pool releases
## `key`. Returns null if it has no scene, or there is no room.
func hold(key: Variant, cue: FeedbackCue, at: Vector3, fighter: BattleFighter = null) -> Flourish:
	if cue and fighter:
		at = _place_of(cue, model_of(fighter), at)
	var flourish := pool.hold(key, cues.scene_of(cue), at, now)
	if flourish:
		flourish.at = at
	return flourish


## Plays a sound that is in no map, from a place or from everywhere.
func sound(stream: AudioStream, at := Vector3.INF) -> void:
	var cue := FeedbackCue.new()
	cue.sound = stream
	give(cue, FeedbackMoment.new(null, at))


## Shakes every camera and pad, by a strength from 0 to 1.
func jolt(strength: float) -> void:
	var cue := FeedbackCue.new()
	cue.shake = strength
	cue.rumble = strength
	cue.felt_by_all = true
	give(cue, FeedbackMoment.new())


func is_player(fighter: BattleFighter) -> bool:
	return fighter != null and fighter in roster.players


## Whether what happens to a fighter is worth showing. Untyped, as it may have been freed.
func shows(fighter: Variant) -> bool:
	if not is_present(fighter) or not fighter.get_body() or not is_inside_tree():
		return false
	if roster.watched.has(fighter.get_instance_id()):
		return true
	var at: Variant = fighter.get_body().get(&"global_position")
	return _is_of_this_world(fighter) and distance_to(space.to_meters(at)) < crowd_range


## Whether a cue for these two would be given, which spares the work of making one in a crowd.
func has_room_for(fighter: Variant, other: BattleFighter = null) -> bool:
	if not is_present(fighter) or not is_inside_tree():
		return false
	return is_player(fighter) or is_player(other) or (_cues_given < most_cues and shows(fighter))


## In metres, from the nearest player, or with none from what the camera looks at.
func distance_to(at: Vector3) -> float:
	var least := INF
	for center in roster.get_centers():
		least = minf(least, center.distance_to(at))
	return least


func get_views() -> Array[Viewport]:
	var present: Array[Viewport] = views.filter(is_present)
	if present.is_empty():
		present.append(get_viewport())
	return present


func model_of(fighter: BattleFighter) -> FeedbackModel:
	var id := fighter.get_instance_id()
	if not _models.has(id) or not _models[id].is_here():
		# It may be asked for before `fighter_added` has said which dimension this is.
		_is_of_this_world(fighter)
		_models[id] = FeedbackModel.new(fighter, space)
	return _models[id]


func feet_of(fighter: BattleFighter) -> Vector3:
	return model_of(fighter).feet()


func chest_of(fighter: BattleFighter) -> Vector3:
	return model_of(fighter).chest()


func head_of(fighter: BattleFighter) -> Vector3:
	return model_of(fighter).head()


## Sets a part to work. A child that is added later calls this itself.
func add_part(part: FeedbackPart) -> void:
	if part in _parts:
		return
	_parts.append(part)
	if part.fight != self:
		part.fight = self
		part.begin()
	for fighter in arena.get_fighters() if _has_dimension else ([] as Array[BattleFighter]):
		part.meet(fighter)
		if roster.watched.has(fighter.get_instance_id()):
			part.attend_to(fighter)


func remove_part(part: FeedbackPart) -> void:
	_parts.erase(part)
	pool.release_all(part)


func _find_arena() -> BattleArena:
	if arena:
		return arena
	if player and player.get_arena():
		return player.get_arena()
	var above := _arena_above()
	if above:
		return above
	var others := (owner if owner else get_parent()).find_children("*", "BattleArena", true, false)
	return others[0] if others else BattleArena.get_default()


func _arena_above() -> BattleArena:
	var ancestor := get_parent()
	while ancestor and ancestor is not BattleArena:
		ancestor = ancestor.get_parent()
	return ancestor


## It hears the arena that it is under.
func _add_effects() -> void:
	effects = BattleEffects.new()
	var above := _arena_above()
	if arena == (above if above else BattleArena.get_default()):
		add_child(effects, false, INTERNAL_MODE_BACK)
	else:
		arena.add_child.call_deferred(effects, false, INTERNAL_MODE_BACK)


func _place_of(cue: FeedbackCue, model: FeedbackModel, otherwise: Vector3) -> Vector3:
	match cue.place:
		FeedbackCue.Place.FEET:
			return model.feet()
		FeedbackCue.Place.CHEST:
			return model.chest()
		FeedbackCue.Place.HEAD:
			return model.head()
	return otherwise


## The first body decides between 2D and 3D.
func _is_of_this_world(fighter: BattleFighter) -> bool:
	var body := fighter.get_body()
	if not _has_dimension and (body is Node2D or body is Node3D):
		_has_dimension = true
		space.is_flat = body is Node2D
	return body is Node2D if space.is_flat else body is Node3D


func _survey() -> void:
	_until_survey = SURVEY_SECONDS
	space.pixels_per_meter = arena.pixels_per_meter
	roster.survey()
	for id: int in _models.keys():
		if not roster.watched.has(id) or not _models[id].is_here():
			_models.erase(id)
		else:
			_models[id].measure()
	surveyed.emit()


func _on_hit_resolved(hit: BattleHit) -> void:
	if shows(hit.target):
		hit_shown.emit(hit)


func _on_fighter_added(fighter: BattleFighter) -> void:
	if is_present(fighter) and _is_of_this_world(fighter) and roster.add(fighter):
		for part in _parts:
			part.meet(fighter)


func _on_fighter_removed(fighter: BattleFighter) -> void:
	if not is_instance_valid(fighter):
		roster.has_lost_some = true
	elif fighter.get_arena() != arena:
		roster.remove(fighter.get_instance_id())
		_models.erase(fighter.get_instance_id())


func _on_admitted(fighter: BattleFighter) -> void:
	for part in _parts:
		part.attend_to(fighter)


func _on_dropped(id: int) -> void:
	for part in _parts:
		part.let_go(id)
