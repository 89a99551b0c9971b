@tool
extends FeedbackPart
## Each enemy's warning: its voice, and the ground that it is about to hit. The area is full at the
## middle of the parry window, which is also a safe moment to roll.

## An attack on someone else is shown when it comes within these metres of a player.
const MARGIN := 1.0

## Whether to leave out attacks that can't reach a player. In a battle they hide those that can.
@export var only_threats := true
## The colour of the area. A form has its lineage's.
@export var color := Color(0.85, 0.08, 0.06)
## The colour of its outline.
@export var rim := Color(1.0, 0.2, 0.12)
## Outlines a form, whose own colour may be as dark as the ground.
@export var form_rim := Color(1.0, 0.97, 0.9)

## By the brain's instance id.
var _warnings: Dictionary[int, Warning] = {}


class Warning:
	var cue: FeedbackCue
	var form: Dictionary
	var area: Dictionary
	## In the feedback's time: when the windup began, when to press, and when the blow lands.
	var began := 0.0
	var due := 0.0
	var lands := 0.0
	var has_struck := false


func begin() -> void:
	fight.arena.restored.connect(_on_restored)


func meet(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.telegraph_started, _on_telegraph_started, brain)


func watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.hit_wall, _on_hit_wall, fighter)
		listen(brain.allies_called, _on_allies_called, fighter)
		if not _warnings.has(brain.get_instance_id()):
			_resume(brain)


func update(_delta: float) -> void:
	var time := fight.get_time() if _warnings else 0.0
	for id: int in _warnings.keys():
		var brain := instance_from_id(id) as EnemyBrain
		if FightFeedback.is_present(brain) and _follow(_warnings[id], brain, time):
			_draw_area(id, _warnings[id], time)
		else:
			fight.pool.release([self, id])
			_warnings.erase(id)


## Returns whether there is still something to warn of.
func _follow(warning: Warning, brain: EnemyBrain, time: float) -> bool:
	var attacker := brain.get_fighter()
	var telegraph := {} if warning.has_struck else brain.get_telegraph()
	if telegraph.is_empty():
		# A charge or an arrow is still on its way after the windup, unless that was cut short.
		warning.has_struck = warning.has_struck or attacker.get_state() == &"attack"
		return warning.has_struck and time < warning.lands
	var target := _target_of(brain)
	var window := target.get_parry_window(attacker)
	warning.area = fight.model_of(attacker).area_in_meters(telegraph)
	warning.began = time - attacker.get_timeline().elapsed
	warning.due = time + (window.opens_in + window.closes_in) / 2.0 - target.input_latency
	warning.lands = time + window.closes_in
	return true


func _draw_area(id: int, warning: Warning, time: float) -> void:
	var shown := fight.hold([self, id], warning.cue, warning.area.origin)
	if shown:
		var progress := (time - warning.began) / maxf(warning.due - warning.began, 0.001)
		shown.covering(warning.area).seek(minf(progress, 1.0), fight.now)
		shown.tell(&"color", warning.form.get("color", color))
		shown.tell(&"rim", form_rim if warning.form else rim)


## The player whom the timing is for. With none, the cue goes by the windup alone.
func _target_of(brain: EnemyBrain) -> BattleFighter:
	var target := brain.get_fighter()
	var from := fight.feet_of(target)
	var least := INF
	for player: Variant in fight.players:
		if FightFeedback.is_present(player) and player.get_arena() == fight.arena:
			var is_meant: bool = brain.get_current_target() == player.get_parent()
			var distance := 0.0 if is_meant else from.distance_to(fight.feet_of(player))
			if distance < least:
				least = distance
				target = player
	return target


## Returns whether it is shown.
func _warn(brain: EnemyBrain, move: StringName) -> bool:
	if not FightFeedback.is_present(brain) or not _is_of_interest(brain, move):
		return false
	var warning := Warning.new()
	warning.cue = fight.cues.find(&"moves", move + "/telegraph", fight.cues.event(&"telegraph"))
	warning.form = brain.get_form(move)
	_warnings[brain.get_instance_id()] = warning
	return true


## Takes up a telegraph whose start was not heard.
func _resume(brain: EnemyBrain) -> void:
	var telegraph := brain.get_telegraph()
	if telegraph:
		_warn(brain, telegraph.move)


## In a battle nearly every telegraph is far off and meant for another, so that is asked first.
func _is_of_interest(brain: EnemyBrain, move: StringName) -> bool:
	if not only_threats or fight.players.is_empty():
		return fight.shows(brain.get_fighter())
	var target := brain.get_current_target()
	var at := fight.space.to_meters(brain.get_parent().global_position)
	for player: Variant in fight.players:
		if not FightFeedback.is_present(player):
			continue
		if target == player.get_parent():
			return true
		if fight.distance_to(at) < fight.crowd_range and brain.get_fighter().team != player.team:
			if brain.get_form(move) or _reaches(brain, player):
				return true
	return false


func _reaches(brain: EnemyBrain, player: BattleFighter) -> bool:
	var telegraph := brain.get_telegraph()
	if telegraph.is_empty():
		return false
	var feet := fight.feet_of(player)
	var nearest := fight.space.to_meters(telegraph.origin)
	var extent := fight.space.length(telegraph.reach)
	if telegraph.shape == &"lane":
		var end := nearest + Vector3(telegraph.direction.x, 0.0, telegraph.direction.y) * extent
		nearest = Geometry3D.get_closest_point_to_segment(feet, nearest, end)
		extent = fight.space.length(telegraph.width) / 2.0
	return feet.distance_to(nearest) < extent + MARGIN


func _on_telegraph_started(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if not is_inside_tree() or not _warn(brain, move):
		return
	var attacker := brain.get_fighter()
	var cues := [fight.cues.find(&"enemies", brain.archetype, fight.cues.event(&"warning"))]
	if brain.get_form(move):
		cues.append(fight.cues.event(&"form"))
	for cue: FeedbackCue in cues:
		var moment := FeedbackMoment.new(attacker, fight.feet_of(attacker))
		moment.other = _target_of(brain)
		fight.give(cue, moment)


func _on_restored() -> void:
	fight.pool.release_all(self)
	_warnings.clear()
	for center in fight.roster.get_centers() if is_inside_tree() else PackedVector3Array():
		for fighter in fight.space.fighters_near(center, fight.crowd_range):
			if fighter.get_brain():
				_resume(fighter.get_brain())


func _on_hit_wall(fighter: BattleFighter) -> void:
	if fight.shows(fighter):
		var ahead := Vector3(fighter.facing.x, 0.0, fighter.facing.y) * fighter.radius
		fight.give(
			fight.cues.event(&"hit_wall"),
			FeedbackMoment.new(fighter, fight.chest_of(fighter) + ahead)
		)


func _on_allies_called(_archetype: StringName, _count: int, fighter: BattleFighter) -> void:
	fight.announce(&"allies_called", fighter)
