class_name WildsSurvey
extends RefCounted
## Where the hero can walk, tile by tile, as the physics of the map has it.

const WALLS := 0b0001
## Walls and water.
const BLOCKING := 0b1001
## A little more than the hero's feet.
const ROOM := 6.5
## A tile with a hazard on it counts as so many.
const HAZARD_COST := 6.0
## No prop's bulk reaches farther from its origin, in tiles.
const PROP_REACH := 2

var hazards: Array[BattleHazard] = []

var _grid := AStarGrid2D.new()
var _space: PhysicsDirectSpaceState2D
var _query := PhysicsShapeQueryParameters2D.new()
## Each prop that can open, and whether it was open when last looked at.
var _doors: Dictionary[WildsProp, bool] = {}


static func cell_of(point: Vector2) -> Vector2i:
	return Vector2i((point / Wilds.TILE).floor())


## The map must have been in the tree for a physics frame.
func _init(wilds: Wilds) -> void:
	_space = wilds.get_world_2d().direct_space_state
	_query.shape = CircleShape2D.new()
	_query.shape.radius = ROOM
	_query.collision_mask = BLOCKING
	var bounds := wilds.get_bounds()
	_grid.region = Rect2i(cell_of(bounds.position), cell_of(bounds.size))
	_grid.cell_size = Vector2.ONE * Wilds.TILE
	_grid.offset = _grid.cell_size / 2.0
	_grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_grid.update()
	_measure(_grid.region)
	for prop: WildsProp in wilds.find_children("*", "WildsProp"):
		if prop.opens:
			_doors[prop] = prop.get_node(^"Shape").disabled
	hazards.assign(wilds.find_children("*", "BattleHazard"))
	for hazard: BattleHazard in hazards:
		_weigh(hazard)


## How far a point is outside a hazard, in pixels.
static func distance_to(hazard: BattleHazard, point: Vector2) -> float:
	var offset: Vector2 = point - hazard.get_parent().global_position
	if hazard.size == Vector2.ZERO:
		return offset.length() - hazard.radius * Wilds.TILE
	return (offset.abs() - hazard.size * Wilds.TILE / 2.0).max(Vector2.ZERO).length()


## The middles of the tiles on the way. If there is no way, it ends as near as it can get.
func find_path(from: Vector2, to: Vector2) -> PackedVector2Array:
	_look_at_doors()
	return _grid.get_point_path(_open_cell_by(from, from), _open_cell_by(to, from), true)


## Whether no wall stands between two points.
func is_clear(from: Vector2, to: Vector2) -> bool:
	return _space.intersect_ray(PhysicsRayQueryParameters2D.create(from, to, WALLS)).is_empty()


## Every tile that can be walked to from a point.
func flood(from: Vector2) -> Dictionary[Vector2i, bool]:
	_look_at_doors()
	var waiting: Array[Vector2i] = [_open_cell_by(from, from)]
	var reached: Dictionary[Vector2i, bool] = {waiting[0]: true}
	while not waiting.is_empty():
		var cell: Vector2i = waiting.pop_back()
		for step: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
			if _is_open(cell + step) and cell + step not in reached:
				reached[cell + step] = true
				waiting.append(cell + step)
	return reached


func _is_open(cell: Vector2i) -> bool:
	return _grid.is_in_boundsv(cell) and not _grid.is_point_solid(cell)


# The open tile nearest to a point. Between two sides of a gate, the one toward `side`.
func _open_cell_by(point: Vector2, side: Vector2) -> Vector2i:
	var best := cell_of(point)
	var least := INF
	for cell: Vector2i in _cells_in(_around(point, PROP_REACH)):
		var middle := _grid.get_point_position(cell)
		var cost := middle.distance_to(point) + middle.distance_to(side) * 0.3
		if _is_open(cell) and cost < least:
			best = cell
			least = cost
	return best


func _look_at_doors() -> void:
	for door: WildsProp in _doors:
		if door.get_node(^"Shape").disabled != _doors[door]:
			_doors[door] = not _doors[door]
			_measure(_around(door.global_position, PROP_REACH))


func _measure(area: Rect2i) -> void:
	for cell: Vector2i in _cells_in(area):
		_query.transform.origin = _grid.get_point_position(cell)
		_grid.set_point_solid(cell, not _space.intersect_shape(_query, 1).is_empty())


func _weigh(hazard: BattleHazard) -> void:
	for cell: Vector2i in _cells_in(_around(hazard.get_parent().global_position, 3)):
		if distance_to(hazard, _grid.get_point_position(cell)) < Wilds.TILE * 0.6:
			_grid.set_point_weight_scale(cell, HAZARD_COST)


func _around(point: Vector2, tiles: int) -> Rect2i:
	return Rect2i(cell_of(point), Vector2i.ONE).grow(tiles).intersection(_grid.region)


func _cells_in(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells
