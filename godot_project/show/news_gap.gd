extends Control
## The first child of a HUD's News. It keeps the cards and notes under a panel of the scene's own,
## which is not scaled as the HUD is.

@export var below: Control


func _process(_delta: float) -> void:
	var height := 0.0
	if is_instance_valid(below) and below.is_visible_in_tree():
		var to_news := get_parent_control().get_global_transform().affine_inverse()
		height = (to_news * below.get_global_rect().end).y
	visible = height > 0.0
	custom_minimum_size.y = maxf(height, 0.0)
