class_name ActionPrompt
extends Label
## A key cap that shows what is bound to an action on the device in use.

## The input action. With nothing bound to it, the cap is hidden.
@export var action: StringName:
	set(value):
		action = value
		refresh()

## The pad's button that is drawn in place of the text, if any.
var shape := JOY_BUTTON_INVALID


func _ready() -> void:
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	add_to_group(InputPrompts.GROUP)
	refresh()


func _draw() -> void:
	if shape != JOY_BUTTON_INVALID:
		PadShapes.draw_on(self, shape, size / 2.0, size.y * 0.24, get_theme_color(&"font_color"))


func refresh() -> void:
	var controls := HudControls.of(self)
	text = controls.describe(action)
	shape = controls.get_shape(action)
	visible_characters = -1 if shape == JOY_BUTTON_INVALID else 0
	visible = not text.is_empty() and not (controls.uses_touch() and _repeats_neighbour(controls))
	queue_redraw()


# The four ways of a stick have one name.
func _repeats_neighbour(controls: HudControls) -> bool:
	var before := get_parent().get_child(get_index() - 1) if get_index() > 0 else null
	return before is ActionPrompt and controls.describe(before.action) == text
