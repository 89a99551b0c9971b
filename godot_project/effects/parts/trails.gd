extends ShowPart
## A ribbon behind each weapon while it strikes.

const MOST_TRAILS := 8
## Curved steps between two samples, since a swing lasts only a few frames.
const STEPS := 6

@export var seconds := 0.2
@export var player_color := Color(0.9, 0.98, 1.0, 1.0)
@export var enemy_color := Color(1.0, 0.4, 0.28, 0.8)

var _trails: Dictionary[int, Trail] = {}

@onready var _mesh: ImmediateMesh = $Ribbons.mesh


class Trail:
	var color: Color
	var blade: Array[Node3D]
	## The blade's ends are kept relative to the chest, which a swing curves around.
	var pivots := PackedVector3Array()
	var bases := PackedVector3Array()
	var tips := PackedVector3Array()
	var times := PackedFloat64Array()

	func sample(time: float, pivot: Vector3) -> void:
		if times.is_empty() or time > times[-1]:
			bases.append(blade[0].get_global_transform_interpolated().origin - pivot)
			tips.append(blade[1].get_global_transform_interpolated().origin - pivot)
			pivots.append(pivot)
			times.append(time)

	func forget_before(time: float) -> void:
		var first := times.bsearch(time)
		pivots = pivots.slice(first)
		bases = bases.slice(first)
		tips = tips.slice(first)
		times = times.slice(first)


func watch(fighter: BattleFighter) -> void:
	listen(fighter.move_activated, _on_move_activated, fighter)


func update() -> void:
	_mesh.clear_surfaces()
	for id: int in _trails.keys():
		var fighter := instance_from_id(id) as BattleFighter
		var trail := _trails[id]
		var present := FightShow.is_present(fighter) and is_instance_valid(trail.blade[0])
		if present and fighter.get_attack_area().get("phase") == &"active":
			trail.sample(fight.now, fight.chest_of(fighter))
		trail.forget_before(fight.now - seconds)
		if trail.times.is_empty():
			_trails.erase(id)
		elif trail.times.size() > 1:
			_draw_ribbon(trail)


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
		_mesh.surface_add_vertex(tip.lerp(base, fresh))
		_mesh.surface_set_color(Color(trail.color, trail.color.a * minf(fresh * 2.0, 1.0)))
		_mesh.surface_add_vertex(tip)
	_mesh.surface_end()


func _on_move_activated(_move: StringName, fighter: BattleFighter) -> void:
	var mine := fighter == fight.player
	if not fight.is_near(fighter) or (_trails.size() >= MOST_TRAILS and not mine):
		return
	var model := fight.model_of(fighter)
	if model and model.get_blade().size() == 2:
		var trail := Trail.new()
		trail.blade = model.get_blade()
		trail.color = player_color if mine else enemy_color
		trail.sample(fight.now, fight.chest_of(fighter))
		_trails[fighter.get_instance_id()] = trail
