@tool
extends FeedbackPart
## Whatever flies, and the zones that stand on the ground for a while.

## Beyond this many in play, the nearest are chosen at each survey and the rest are left out.
@export_range(1, 256, 1, "or_greater") var most_shown := 96

var _shown: Dictionary[int, bool] = {}
var _chosen: Dictionary[int, bool] = {}
var _must_look := true


func begin() -> void:
	fight.arena.projectile_launched.connect(_on_launched)
	fight.arena.projectile_ended.connect(_on_ended)
	fight.surveyed.connect(func() -> void: _must_look = true)


func update(_delta: float) -> void:
	# Those that a snapshot brings are not launched, so each survey looks too.
	if _shown.is_empty() and not _must_look:
		return
	var gone := _shown
	_shown = {}
	var all := fight.arena.get_projectiles()
	var is_crowd := all.size() > most_shown
	if is_crowd and (_must_look or _chosen.is_empty()):
		_choose(all)
	_must_look = false
	var lag := fight.get_time() - fight.now
	var flight := _flight_height() if all else 0.0
	for projectile in all:
		if not is_crowd or _chosen.has(projectile.id):
			gone.erase(projectile.id)
			_shown[projectile.id] = true
			_place(projectile, lag, flight)
	for id in gone:
		fight.pool.release([self, id])


func _choose(all: Array[Dictionary]) -> void:
	var centers := fight.roster.get_centers()
	var ranked := PackedVector2Array()
	for index in all.size():
		var at := fight.space.to_meters(all[index].position)
		var least := INF
		for center in centers:
			least = minf(least, center.distance_squared_to(at))
		ranked.append(Vector2(least, index))
	ranked.sort()
	_chosen = {}
	for each in ranked.slice(0, most_shown):
		_chosen[all[int(each.y)].id] = true


func _place(projectile: Dictionary, lag: float, flight: float) -> void:
	var velocity := fight.space.to_meters(projectile.velocity)
	var is_zone := velocity == Vector3.ZERO
	var cue := fight.cues.find(
		&"projectiles", projectile.look, fight.cues.event(&"zone" if is_zone else &"projectile")
	)
	var flourish := fight.hold(
		[self, projectile.id], cue, _point_of(projectile, flight) - velocity * lag
	)
	if flourish:
		var radius := fight.space.length(projectile.radius)
		flourish.pointing(velocity).tell(&"radius", radius)
		if cue.fits_radius:
			flourish.sized(radius, 1.0)


## From above, a 2D shot is drawn no higher than a chest is, or it would seem to miss what it hits.
func _flight_height() -> float:
	if not fight.space.is_flat or fight.space.is_side_on():
		return 0.0
	var someone: Variant = (fight.players + fight.nearby.slice(0, 1)).pop_front()
	return maxf(fight.model_of(someone).chest_height(), 0.0) if fight.shows(someone) else 0.0


func _point_of(projectile: Dictionary, flight: float) -> Vector3:
	return (
		fight.space.to_meters(projectile.position)
		+ Vector3.UP * minf(projectile.height, flight) * signf(flight)
	)


func _give(cue: FeedbackCue, projectile: Dictionary) -> void:
	if not cue or not is_inside_tree():
		return
	var moment := FeedbackMoment.new(null, _point_of(projectile, _flight_height()))
	moment.radius = fight.space.length(projectile.radius)
	if _shown.size() < most_shown or fight.distance_to(moment.at) < fight.crowd_range:
		fight.give(cue, moment)


func _on_launched(projectile: Dictionary) -> void:
	_must_look = _must_look or _shown.is_empty()
	_give(fight.cues.find(&"projectiles", projectile.look + "/start"), projectile)


func _on_ended(projectile: Dictionary) -> void:
	var usual := fight.cues.event(&"projectile_wall") if projectile.end == &"wall" else null
	usual = fight.cues.find(&"projectiles", projectile.look + "/end", usual)
	_give(
		fight.cues.find(&"projectiles", "%s/%s" % [projectile.look, projectile.end], usual),
		projectile
	)
