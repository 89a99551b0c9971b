extends MeshInstance3D
## Outlines what can hit and be hit: each body, each attack's area and each projectile.

const SEGMENTS := 32
const LINE_WIDTH := 0.06
const LIFT := Vector3(0.0, 0.05, 0.0)

@export var arena: BattleArena
@export var body_color := Color(0.45, 0.9, 0.55)
@export var windup_color := Color(0.55, 0.77, 0.94)
@export var active_color := Color(1.0, 0.25, 0.2)

var _lines := ImmediateMesh.new()


func _ready() -> void:
	mesh = _lines


func _process(_delta: float) -> void:
	_lines.clear_surfaces()
	if not visible or arena.get_fighters().is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_TRIANGLES)
	for fighter: BattleFighter in arena.get_fighters():
		_outline(_arc(fighter.get_body().global_position, fighter.radius), body_color)
		var area := fighter.get_attack_area()
		if not area.is_empty() and area.phase != &"recovery":
			_outline(_corners_of(area), active_color if area.phase == &"active" else windup_color)
	for projectile: Dictionary in arena.get_projectiles():
		_outline(_arc(projectile.position, projectile.radius), active_color)
	_lines.surface_end()


func _corners_of(area: Dictionary) -> PackedVector3Array:
	var origin: Vector3 = area.origin
	if area.shape == &"lane":
		var ahead := Vector3(area.direction.x, 0.0, area.direction.y)
		var side: Vector3 = ahead.cross(Vector3.UP) * area.width / 2.0
		var end: Vector3 = origin + ahead * area.reach
		return [origin - side, end - side, end + side, origin + side]
	if area.shape == &"circle" or area.degrees >= 360.0:
		return _arc(origin, area.reach)
	var corners := _arc(origin, area.reach, area.direction.angle(), deg_to_rad(area.degrees))
	corners.append(origin)
	return corners


func _arc(center: Vector3, radius: float, middle := 0.0, sweep := TAU) -> PackedVector3Array:
	var points := PackedVector3Array()
	for index: int in SEGMENTS + 1:
		var angle := middle + sweep * (float(index) / SEGMENTS - 0.5)
		points.append(center + Vector3(cos(angle), 0.0, sin(angle)) * radius)
	return points


func _outline(corners: PackedVector3Array, color: Color) -> void:
	_lines.surface_set_color(color)
	for index: int in corners.size():
		var from := corners[index - 1] + LIFT
		var to := corners[index] + LIFT
		var side := from.direction_to(to).cross(Vector3.UP) * LINE_WIDTH / 2.0
		for vertex: Vector3 in [
			from - side, to - side, to + side, from - side, to + side, from + side
		]:
			_lines.surface_add_vertex(vertex)
