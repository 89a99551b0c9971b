extends Node
## The main scene of an export that starts the runner, since a template may refuse --script.


func _ready() -> void:
	var tree := get_tree()
	tree.set_script(load("res://harness/runner.gd"))
	tree.call(&"_initialize")
	queue_free()
