extends WildsShowPart
## The ground that an enemy or a hazard is about to strike, and the rocks that fall on it.

const ROCK := preload("res://scenes/wilds/props/boulder.png")
const FALL_PIXELS := 190.0

@export var color := Color(0.95, 0.16, 0.12)
@export var hazard_color := Color(1.0, 0.3, 0.05)
## The hazards that drop a rock.
@export var falling: Array[StringName] = [&"falling_rock"]

var _warning: Array = []
var _rocks: PackedVector2Array = []


func begin() -> void:
	get_tree().node_added.connect(_adopt)
	for hazard in fight.arena.find_children("*", "BattleHazard", true, false):
		_adopt(hazard)


func watch(fighter: BattleFighter) -> void:
	var brain := fighter.get_brain()
	if brain:
		listen(brain.telegraph_started, _on_telegraph_started, brain)
		listen(brain.hit_wall, _on_hit_wall, fighter)
		listen(brain.allies_called, _on_allies_called, fighter)


func update(_delta: float) -> void:
	_rocks.clear()
	_warning = _warning.filter(_paint)
	queue_redraw()


func _draw() -> void:
	var whole := Rect2(Vector2.ZERO, ROCK.get_size() * Vector2(1.0, 0.42))
	for at in _rocks:
		draw_texture_rect_region(
			ROCK, Rect2(at - whole.size * Vector2(0.5, 0.8), whole.size), whole
		)


## Returns whether the brain or the hazard is still giving warning.
func _paint(source: Variant) -> bool:
	if not FightShow.is_present(source):
		return false
	if source is BattleHazard:
		return _paint_hazard(source)
	var telegraph: Dictionary = source.get_telegraph()
	if telegraph.has("shape"):
		var tint: Color = source.get_form(telegraph.move).get("color", color)
		fight.ground.paint(WildsMarks.Look.WARNING, telegraph, tint, telegraph.progress)
	return telegraph.has("shape")


func _paint_hazard(hazard: BattleHazard) -> bool:
	if hazard.get_state() != &"warning":
		return false
	var area := hazard.get_area()
	if not fight.view.has_point(area.origin):
		return true
	var progress := hazard.get_progress()
	var mark := WildsMarks.circle(area.origin, area.radius)
	if area.shape == &"box":
		var along := Vector2.DOWN.rotated(hazard.get_parent().global_rotation)
		mark = {"shape": &"lane", "direction": along, "reach": area.size.y, "width": area.size.x}
		mark.origin = area.origin - along * area.size.y / 2.0
	fight.ground.paint(WildsMarks.Look.WARNING, mark, hazard_color, progress)
	if hazard.get_kind().id in falling:
		_rocks.append(area.origin + Vector2.UP * FALL_PIXELS * (1.0 - pow(progress, 4.0)))
	return true


func _adopt(node: Node) -> void:
	if node is BattleHazard:
		listen(node.warned, _on_warned, node)
		listen(node.activated, _on_activated, node)


func _on_warned(_seconds: float, hazard: BattleHazard) -> void:
	if hazard not in _warning:
		_warning.append(hazard)


func _on_activated(hazard: BattleHazard) -> void:
	if hazard.get_kind().id in falling:
		fight.burst(&"rubble", hazard.get_area().origin)
		fight.sound(&"quake", hazard.get_area().origin)


func _on_telegraph_started(move: StringName, _seconds: float, brain: EnemyBrain) -> void:
	if not FightShow.is_present(brain):
		return
	if brain not in _warning:
		_warning.append(brain)
	var at := WildsShow.feet_of(brain.get_fighter())
	# A named foe speaks with the voice of its figure.
	var figure := WildsShow.figure_of(brain.get_fighter())
	if figure:
		fight.sound("warn_" + figure.scene_file_path.get_file().get_basename(), at)
	if brain.get_form(move):
		fight.sound(&"form", at)


func _on_hit_wall(fighter: BattleFighter) -> void:
	if fight.sees(fighter):
		fight.burst(&"rubble", WildsShow.chest_of(fighter) + fighter.facing * 10.0)
		fight.sound(&"quake", WildsShow.feet_of(fighter))


func _on_allies_called(_archetype: StringName, _count: int, _fighter: BattleFighter) -> void:
	fight.speaker.play(&"horn")
