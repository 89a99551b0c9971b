@tool
extends SceneTree
## Runs tests of one case file, in order. The Rust side judges them from the log.


func _initialize() -> void:
	await process_frame
	var script: GDScript = load(_argument("--case-file="))
	if script == null or not script.can_instantiate() or not _is_case(script):
		printerr("The file must compile and extend Case.")
		quit(1)
		return
	if ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics":
		physics_frame.connect(_let_workers_catch_up)
	for test: String in _argument("--case-tests=").split(","):
		await _run(script, test)
	Case.report("exit", true)
	# The audio thread lets go of stopped sounds in real time, and they would count as leaks.
	OS.delay_msec(120)
	await process_frame
	quit()


func _argument(start: String) -> String:
	var found := Array(OS.get_cmdline_args()).filter(func(it): return it.begins_with(start))
	return found[0].trim_prefix(start)


# Each of Jolt's jobs is held until a worker thread has seen it. Frames come as fast as they can
# here, so on a busy machine they would use up all 2,048, and the engine warns of that.
func _let_workers_catch_up() -> void:
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): pass, true))


func _is_case(script: Script) -> bool:
	return script != null and (script == Case or _is_case(script.get_base_script()))


func _run(script: GDScript, test: String) -> void:
	var orphans := Node.get_orphan_node_ids()
	var case: Case = script.new()
	Case.report("begin", case.timeout_seconds)
	root.add_child(case)
	# Through call(), so that an override may await though the base does not.
	for step: String in ["before_each", test, "after_each"]:
		await case.call(step)
	await process_frame
	var expectations := case.expectations
	case.free_owned()
	case.free()
	await _restore_engine()
	_report_leaked_nodes(orphans)
	Case.report("end", expectations)


func _restore_engine() -> void:
	if current_scene:
		unload_current_scene()
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	for action: StringName in InputMap.get_actions():
		Input.action_release(action)
	await process_frame
	await process_frame


func _report_leaked_nodes(known: Array[int]) -> void:
	for id: int in Node.get_orphan_node_ids():
		if id not in known and is_instance_id_valid(id):
			var node: Node = instance_from_id(id)
			Case.report("failure", "a leak: %s was never freed" % node)
			node.free()
