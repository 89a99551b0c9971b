@tool
extends FeedbackPart
## Shakes whichever camera is current, by its offset. Whatever else moves that offset still works.

## How far the hardest shake moves the view.
@export_range(0.0, 2.0, 0.01, "suffix:m") var distance := 0.3
## How long the hardest shake takes to die away.
@export_range(0.05, 2.0, 0.01, "suffix:s") var seconds := 0.4

## By the camera's instance id.
var _shakes: Dictionary[int, Shake] = {}


class Shake:
	var strength := 0.0
	## The camera's own offset, and the one that it was last given here.
	var own := Vector2.ZERO
	var given := Vector2.INF


func _notification(what: int) -> void:
	if what in [NOTIFICATION_PAUSED, NOTIFICATION_EXIT_TREE]:
		update(INF)


func begin() -> void:
	fight.cued.connect(_on_cued)


func update(delta: float) -> void:
	for id: int in _shakes.keys():
		var shake := _shakes[id]
		shake.strength = maxf(shake.strength - delta / seconds, 0.0)
		var camera := instance_from_id(id)
		if camera:
			_move(camera, shake)
		if not camera or shake.strength == 0.0:
			_shakes.erase(id)


func _move(camera: Node, shake: Shake) -> void:
	var offset: Vector2 = (
		camera.offset if camera is Camera2D else Vector2(camera.h_offset, camera.v_offset)
	)
	if offset != shake.given:
		shake.own = offset
	var swing := Vector2(sin(shake.strength * 37.0), cos(shake.strength * 29.0))
	swing *= pow(shake.strength, 1.5) * distance
	shake.given = shake.own + swing * (fight.space.pixels_per_meter if camera is Camera2D else 1.0)
	if camera is Camera2D:
		camera.offset = shake.given
	else:
		camera.h_offset = shake.given.x
		camera.v_offset = shake.given.y


func _on_cued(moment: FeedbackMoment) -> void:
	if not fight.shake or moment.cue.shake <= 0.0:
		return
	var views := fight.get_views()
	for seat in maxi(fight.players.size(), views.size()):
		var view := views[seat % views.size()]
		var camera: Node = view.get_camera_2d() if fight.space.is_flat else view.get_camera_3d()
		if camera and fight.roster.is_felt(moment, seat):
			var shake: Shake = _shakes.get_or_add(camera.get_instance_id(), Shake.new())
			shake.strength = clampf(moment.cue.shake, shake.strength, 1.0)
