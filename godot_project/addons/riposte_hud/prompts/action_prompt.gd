class_name ActionPrompt
extends Label
## A key cap that shows what is bound to an action on the device in use.

@export var action: StringName:
	set(value):
		action = value
		refresh()


func _ready() -> void:
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	add_to_group(InputPrompts.GROUP)
	refresh()


func refresh() -> void:
	text = InputPrompts.describe(action)
	visible = not text.is_empty()
