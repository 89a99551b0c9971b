class_name Shots
extends Node
## Renders the game's screenshots. Each is a moment that was really played, with drawing turned off
## until it comes.

const SIZE := Vector2i(1280, 720)


## Writes FOLDER/NAME.png for each shot whose name begins with `only`. Returns false on a fault.
func take(folder: String, only: String) -> bool:
	var shots: Dictionary[String, Callable] = {}
	var camera := ShotCamera.new(folder)
	for stage: ShotStage in [
		ScreenShots.new(),
		WildsScreenShots.new(),
		SceneShots.new(),
		MoveShots.new(),
		SwarmShots.new(),
		TogetherShots.new(),
		WildsShots.new(),
		CliffsShots.new(),
		LadderShots.new()
	]:
		stage.camera = camera
		add_child(stage)
		shots.merge(stage.list())
	var chosen := shots.keys().filter(func(shot: String) -> bool: return shot.begins_with(only))
	var problem := _find_problem(folder)
	if chosen.is_empty():
		problem = "There is no shot `%s`. There are: %s" % [only, ", ".join(shots.keys())]
	if not problem.is_empty():
		printerr(problem)
		return false
	get_window().size = SIZE
	RenderingServer.render_loop_enabled = false
	for shot: String in chosen:
		camera.shot = shot
		await shots[shot].call()
	get_tree().unload_current_scene()
	await get_tree().process_frame
	return not camera.has_failed


func _find_problem(folder: String) -> String:
	if DisplayServer.get_name() == "headless":
		return "Screenshots need a display. Leave out --headless, or use xvfb-run."
	if DirAccess.make_dir_recursive_absolute(folder) != OK:
		return "The folder %s can't be made." % folder
	return ""
