class_name OverlayPart
extends ShowPart
## A part that paints flat marks over the fight, on its child Canvas.

const INK := Color(0.08, 0.055, 0.04, 0.9)

## Valid while painting.
var camera: Camera3D

@onready var canvas: Node2D = $Layer/Canvas


func _ready() -> void:
	canvas.draw.connect(_on_draw)


func update() -> void:
	canvas.queue_redraw()


func paint() -> void:
	pass


## Moves the canvas's origin to a point of the world. False when that is behind the camera.
func pin(at: Vector3, offset := Vector2.ZERO, size := 1.0) -> bool:
	if camera.is_position_behind(at):
		return false
	canvas.draw_set_transform(camera.unproject_position(at) + offset, 0.0, Vector2.ONE * size)
	return true


func _on_draw() -> void:
	camera = get_viewport().get_camera_3d()
	if camera and fight:
		paint()
