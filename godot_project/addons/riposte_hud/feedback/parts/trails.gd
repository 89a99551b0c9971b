@tool
extends FeedbackPart
## A ribbon behind each weapon while it strikes. A model with no blade to follow gets the `trail`
## event's scene over its swing instead.

## Curved steps between two samples, since a swing lasts only a few frames.
const STEPS := 6
## Side-on in 3D, the metres that a smear comes forward, or it would be inside its victim.
const CLEARANCE := 0.6

## How long a ribbon takes to fade.
@export_range(0.02, 1.0, 0.01, "suffix:s") var seconds := 0.2
## How many ribbons there are at once, besides the players'.
@export_range(0, 64) var most_trails := 8
## The colour of a player's trail.
@export var player_color := Color(0.9, 0.98, 1.0, 1.0)
## The colour of everyone else's.
@export var enemy_color := Color(1.0, 0.4, 0.28, 0.8)

var _trails: Dictionary[int, Trail] = {}
var _mesh: ImmediateMesh


class Trail:
	var color: Color
	var blade: Array
	## The blade's ends are kept relative to the chest, which a swing curves around.
	var pivots := PackedVector3Array()
	var bases := PackedVector3Array()
	var tips := PackedVector3Array()
	var times := PackedFloat64Array()

	func sample(time: float, pivot: Vector3, space: FeedbackSpace) -> void:
		if times.is_empty() or time > times[-1]:
			bases.append(_point_of(blade[0], space) - pivot)
			tips.append(_point_of(blade[1], space) - pivot)
			pivots.append(pivot)
			times.append(time)

	func forget_before(time: float) -> void:
		var first := times.bsearch(time)
		pivots = pivots.slice(first)
		bases = bases.slice(first)
		tips = tips.slice(first)
		times = times.slice(first)

	func _point_of(end: Node, space: FeedbackSpace) -> Vector3:
		if end is Node3D:
			return end.get_global_transform_interpolated().origin
		return space.to_meters(end.global_position)


func begin() -> void:
	_mesh = $Ribbons3D.mesh


func watch(fighter: BattleFighter) -> void:
	listen(fighter.move_activated, _on_move_activated, fighter)


func update(_delta: float) -> void:
	if _trails.is_empty():
		return
	_mesh.clear_surfaces()
	for id: int in _trails.keys():
		var fighter := instance_from_id(id) as BattleFighter
		var trail := _trails[id]
		var present := (
			FightFeedback.is_present(fighter) and trail.blade.all(FightFeedback.is_present)
		)
		if present and fighter.get_attack_area().get("phase") == &"active":
			trail.sample(fight.now, fight.chest_of(fighter), fight.space)
		trail.forget_before(fight.now - seconds)
		if trail.times.is_empty():
			_trails.erase(id)
		elif trail.times.size() > 1:
			_draw_ribbon(trail)
	$Ribbons3D.visible = not fight.space.is_flat
	$Ribbons2D.visible = fight.space.is_flat
	$Ribbons2D.z_index = fight.air_z_index
	$Ribbons2D.queue_redraw()


func _draw_ribbon(trail: Trail) -> void:
	_mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for step in (trail.times.size() - 1) * STEPS + 1:
		var from := floori(float(step) / STEPS)
		var to := mini(from + 1, trail.times.size() - 1)
		var along := float(step % STEPS) / STEPS
		var fresh := 1.0 - (fight.now - lerpf(trail.times[from], trail.times[to], along)) / seconds
		var pivot := trail.pivots[from].lerp(trail.pivots[to], along)
		var base := pivot + trail.bases[from].slerp(trail.bases[to], along)
		var tip := pivot + trail.tips[from].slerp(trail.tips[to], along)
		_mesh.surface_set_color(Color(trail.color, trail.color.a * fresh * 0.35))
		_add_vertex(tip.lerp(base, fresh))
		_mesh.surface_set_color(Color(trail.color, trail.color.a * minf(fresh * 2.0, 1.0)))
		_add_vertex(tip)
	_mesh.surface_end()


func _add_vertex(at: Vector3) -> void:
	if fight.space.is_flat:
		_mesh.surface_add_vertex_2d(fight.space.to_pixels(at))
	else:
		_mesh.surface_add_vertex(at)


func _on_move_activated(move: StringName, fighter: BattleFighter) -> void:
	if not fight.shows(fighter):
		return
	var is_player := fight.is_player(fighter)
	var color := player_color if is_player else enemy_color
	var blade := fight.model_of(fighter).get_blade()
	if blade.size() != 2:
		_smear(move, fighter, color)
	elif is_player or _trails.size() < most_trails:
		var trail := Trail.new()
		trail.blade = blade
		trail.color = color
		trail.sample(fight.now, fight.chest_of(fighter), fight.space)
		_trails[fighter.get_instance_id()] = trail


func _smear(move: StringName, fighter: BattleFighter, color: Color) -> void:
	var cue := fight.cues.find(&"moves", move + "/trail", fight.cues.event(&"trail"))
	var raw := fighter.get_attack_area() if fight.cues.scene_of(cue) else {}
	if raw.is_empty() or fighter.get_delivery(move) != &"swing":
		return
	var model := fight.model_of(fighter)
	var area := _from_the_side(model, raw) if fight.space.is_side_on() else _from_above(model, raw)
	if fight.space.is_side_on() and not fight.space.is_flat:
		area.origin.z += CLEARANCE
	var smear := fight.give(cue, FeedbackMoment.new(fighter, area.origin))
	if smear:
		smear.covering(area).tell(&"color", color)
		if fight.space.is_side_on():
			# A jump would soon leave it behind.
			smear.riding(model)


func _from_above(model: FeedbackModel, raw: Dictionary) -> Dictionary:
	var area := model.swing_in_meters(raw)
	if fight.space.is_flat or area.pitch == 0.0:
		area.origin.y += (model.chest().y - model.feet().y) * 0.7
		area.origin.y += 0.0 if fight.space.is_flat else model.fighter.get_height()
	return area


## A level slash is a crescent little taller than the body, which keeps it out of the floor.
func _from_the_side(model: FeedbackModel, raw: Dictionary) -> Dictionary:
	var area := model.swing_in_meters(raw)
	if area.shape != &"arc" or area.degrees > 180.0 or area.pitch != 0.0:
		return model.area_in_meters(raw)
	var half := asin(minf(model.get_tallness() * 0.6 / area.reach, 1.0))
	area.degrees = minf(area.degrees, rad_to_deg(half) * 2.0)
	return area
