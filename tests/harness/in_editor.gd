@tool
extends Node
## An autoload that starts the runner in the editor, which leaks a tree if given --script.


func _ready() -> void:
	# The first scan ends with loading the layout, behind a dialog that takes all input.
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for frame: int in 30:
		await get_tree().process_frame
	get_tree().set_script(load("res://harness/runner.gd"))
	get_tree().call(&"_initialize")
