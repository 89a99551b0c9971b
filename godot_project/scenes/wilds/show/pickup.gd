@tool
extends Node2D
## An item that lies in the world, bobbing over its shadow.

@export var item: StringName:
	set(value):
		item = value
		queue_redraw()

var _clock := 0.0


func _process(delta: float) -> void:
	if not Engine.is_editor_hint():
		_clock += delta
		queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(-4, -1, 8, 3), WildsFigure.SHADOW)
	var bob := roundf(sin(_clock * 3.5 + position.x) * 1.5)
	draw_texture(WildsIcons.of(item), Vector2(-8, bob - 18.0))
