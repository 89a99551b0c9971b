extends Control
## Points from the screen's edge to each foe who must fall and is out of sight.

## Kept clear for the HUD: left and right, top, and bottom.
const MARGINS := Vector3(36.0, 132.0, 140.0)
const CAPTAIN_SCALE := 1.4
## Pixels over a head, clear of its health bar.
const OVERHEAD := Vector2(0.0, -32.0)

@export var heroes: Heroes
@export var waves: Waves
## For a crowd: also marks those foes while they are in sight, and the player.
@export var marks_heads := false


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	for enemy: Enemy in waves.standing:
		# A foe who is winding up has signs of its own.
		if enemy.brain.get_state() == &"telegraph":
			continue
		if not camera.is_position_in_frustum(enemy.global_position + Vector3.UP):
			_point_from_edge(enemy)
		elif marks_heads:
			_mark_head(camera, enemy.model, &"gold")
	if marks_heads:
		_mark_head(camera, heroes.first.model, &"cream")


func _point_from_edge(enemy: Enemy) -> void:
	var frame := get_rect().grow_individual(-MARGINS.x, -MARGINS.y, -MARGINS.x, -MARGINS.z)
	var away := enemy.global_position - heroes.get_centre()
	var way := Vector2(away.x, away.z).normalized()
	var room := frame.size / 2.0 / way.abs()
	var bulk := 1.0 if enemy.brain.get_rarity() == &"common" else CAPTAIN_SCALE
	GoalArrow.draw_on(self, frame.get_center() + way * minf(room.x, room.y), way * bulk)


func _mark_head(camera: Camera3D, model: CharacterModel, color: StringName) -> void:
	var head := model.get_global_transform_interpolated().origin + Vector3.UP * model.height
	GoalArrow.draw_on(self, camera.unproject_position(head) + OVERHEAD, Vector2.DOWN, color)
