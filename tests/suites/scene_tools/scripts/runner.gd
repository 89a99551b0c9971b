@tool
extends EditorPlugin
## Runs the tests of some scripts once the editor has settled, and quits.


func _ready():
	var files := OS.get_environment("RIPOSTE_SCENE_TESTS").split(",", false)
	if files.is_empty():
		return
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for file in files:
		printerr("@script ", file)
		var script: GDScript = load("res://addons/tests/%s.gd" % file)
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				await _run(script.new(), method.name)
		printerr("@finished")
	printerr("@script exit")
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)


func _run(case: Node, test: String):
	add_child(case)
	case.report("begin", test)
	await case.call(test)
	case.expect_gt(case.expectations, 0)
	case.free()
	EditorInterface.close_scene()
