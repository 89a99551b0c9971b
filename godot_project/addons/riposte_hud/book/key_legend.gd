extends Container
## What each letter of a combo stands for, and what is bound to it.

const ENTRY := preload("res://addons/riposte_hud/book/legend_key.tscn")


func show_keys(keys: Array[Dictionary], has_arrows: bool) -> void:
	for old: Node in get_children():
		if old.scene_file_path == ENTRY.resource_path:
			old.free()
	for index: int in keys.size():
		var entry := ENTRY.instantiate()
		entry.get_node(^"Letter").text = keys[index].id
		entry.get_node(^"Meaning").text = keys[index].name
		entry.get_node(^"Key").action = keys[index].action
		add_child(entry)
		move_child(entry, index)
	$Arrows.visible = has_arrows
