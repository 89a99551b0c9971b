extends Sprite2D
## One layer of a far view, which repeats sideways.

## The share of the camera's travel by which it moves.
@export var parallax := Vector2.ZERO
## Pixels a second.
@export var drift := 0.0

var _drifted := 0.0

@onready var _home := position


func _process(delta: float) -> void:
	var view := get_viewport()
	var looks_at := view.canvas_transform.affine_inverse() * view.get_visible_rect().get_center()
	_drifted += drift * delta
	# Whole pixels of the screen, or the picture would shimmer.
	var shift := (looks_at * parallax + Vector2(_drifted, 0.0)).snappedf(1.0 / global_scale.x)
	position = _home - Vector2(fposmod(shift.x, texture.get_width()), shift.y)
