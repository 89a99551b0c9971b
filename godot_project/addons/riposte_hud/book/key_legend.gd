extends Container
## What each letter of a combo stands for, and what is bound to it.

const ENTRY := preload("res://addons/riposte_hud/book/legend_key.tscn")


func _ready() -> void:
	var keys := HudKeys.get_keys()
	for index: int in keys.size():
		var entry := ENTRY.instantiate()
		entry.name = keys[index].name
		entry.get_node(^"Letter").text = keys[index].letter
		entry.get_node(^"Meaning").text = keys[index].name
		entry.get_node(^"Key").action = keys[index].action
		add_child(entry)
		move_child(entry, index)
