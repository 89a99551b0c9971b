@tool
extends FeedbackPart
## The ground that a hazard is about to strike, and the rocks that fall on it.

const ROCK := preload("res://scenes/wilds/props/boulder.png")
const FALL_PIXELS := 190.0

@export var color := Color(1.0, 0.3, 0.05)
## The hazards that drop a rock, and what its landing is like.
@export var falling: Array[StringName] = [&"falling_rock"]
@export var landing: FeedbackCue

## The instance ids of the hazards that are giving warning.
var _warning: Dictionary[int, bool] = {}
var _rocks: PackedVector2Array = []

@onready var canvas: Node2D = $Canvas


func begin() -> void:
	canvas.draw.connect(_on_draw)
	get_tree().node_added.connect(_adopt)
	for hazard in fight.arena.find_children("*", "BattleHazard", true, false):
		_adopt(hazard)


func update(_delta: float) -> void:
	_rocks.clear()
	for id: int in _warning.keys():
		var hazard := instance_from_id(id) as BattleHazard
		if (
			FightFeedback.is_present(hazard)
			and hazard.get_state() == &"warning"
			and _is_near(hazard)
		):
			_paint(hazard)
		else:
			fight.pool.release([self, id])
			if not FightFeedback.is_present(hazard) or hazard.get_state() != &"warning":
				_warning.erase(id)
	canvas.queue_redraw()


func _on_draw() -> void:
	var whole := Rect2(Vector2.ZERO, ROCK.get_size() * Vector2(1.0, 0.42))
	for at in _rocks:
		var frame := Rect2(at - whole.size * Vector2(0.5, 0.8), whole.size)
		canvas.draw_texture_rect_region(ROCK, frame, whole)


func _is_near(hazard: BattleHazard) -> bool:
	return fight.distance_to(fight.space.to_meters(hazard.get_area().origin)) < fight.crowd_range


func _paint(hazard: BattleHazard) -> void:
	var area := hazard.get_area()
	var origin: Vector2 = area.origin
	var mark := {"direction": Vector2.RIGHT, "degrees": 360.0, "width": 0.0}
	if area.shape == &"box":
		mark.direction = Vector2.DOWN.rotated(hazard.get_parent().global_rotation)
		mark.width = fight.space.length(area.size.x)
		origin -= mark.direction * area.size.y / 2.0
	mark.reach = fight.space.length(area.size.y if area.shape == &"box" else area.radius)
	var key := [self, hazard.get_instance_id()]
	var shown := fight.hold(key, fight.cues.event(&"telegraph"), fight.space.to_meters(origin))
	var progress := hazard.get_progress()
	if shown:
		shown.covering(mark).seek(progress, fight.now).tell(&"color", color)
	if hazard.get_kind().id in falling:
		_rocks.append(area.origin + Vector2.UP * FALL_PIXELS * (1.0 - pow(progress, 4.0)))


func _adopt(node: Node) -> void:
	if node is BattleHazard:
		listen(node.warned, _on_warned, node)
		listen(node.activated, _on_activated, node)


func _on_warned(_seconds: float, hazard: BattleHazard) -> void:
	_warning[hazard.get_instance_id()] = true


func _on_activated(hazard: BattleHazard) -> void:
	if hazard.get_kind().id in falling and _is_near(hazard):
		fight.give(
			landing, FeedbackMoment.new(null, fight.space.to_meters(hazard.get_area().origin))
		)
