extends Node2D
## The light over whatever is in view: passing clouds, drifting leaves, and the dark of a cave.

@export_range(0.0, 1.0) var gloom := 0.0

@onready var _shade: ColorRect = $Shade
@onready var _leaves: CPUParticles2D = $Leaves


func _process(_delta: float) -> void:
	var view := get_canvas_transform().affine_inverse() * get_viewport_rect()
	_shade.global_position = view.grow(24.0).position
	_shade.size = view.grow(24.0).size
	_shade.material.set_shader_parameter(&"gloom", gloom)
	_leaves.global_position = view.get_center()
	_leaves.modulate.a = maxf(1.0 - gloom * 2.0, 0.0)
