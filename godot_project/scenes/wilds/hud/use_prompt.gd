extends HudPart
## What the interact button would do, over the thing that it would do it to.

## In the world's pixels, from the thing's foot.
const ABOVE := Vector2(0.0, -30.0)


func _update(_delta: float) -> void:
	var prop := fighter.get_interactable()
	visible = prop != null
	if visible:
		%Deed.text = prop.prompt
		reset_size()
		var site: Node2D = prop.get_parent()
		var over := site.get_canvas_transform() * (site.global_position + ABOVE)
		position = (over - size * Vector2(0.5, 1.0)).round()
