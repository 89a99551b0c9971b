class_name ScreenShots
extends ShotStage
## The menus.

const DAMAGED_SAVE := "user://screenshot_of_damaged_save"


func list() -> Dictionary[String, Callable]:
	return {
		"screen_title": _title.bind(^""),
		"screen_specialty": _title.bind(^"%SpecialtyScreen"),
		"screen_options": _title.bind(^"%OptionsScreen"),
		"screen_controls": _title.bind(^"%ControlsScreen"),
		"screen_damaged_save": _damaged_save,
		"screen_pause": _mid_fight.bind(&"open_pause", 20.0),
		"screen_book": _mid_fight.bind(&"open_book", 60.0),
		"screen_victory": _result.bind("village", Bot.Policy.READS),
		"screen_defeat": _result.bind("duel", Bot.Policy.IGNORES),
	}


func _title(screen: NodePath) -> void:
	var title := Launch.show_scene(load(FightMenus.TITLE).instantiate())
	await wait(0.2)
	if not screen.is_empty():
		title.get_node(^"Menu").visit(title.get_node(screen))
	await wait(1.0)
	await camera.snap()


# On a save of its own, which is written twice for the sake of a backup and then cut short.
func _damaged_save() -> void:
	var players_path := Progress.path
	Progress.path = DAMAGED_SAVE.path_join("progress.ron")
	var book := ComboBook.new()
	for level: int in [2, 3]:
		book.set_level(&"sword", level)
		book.save_progress(Progress.path)
	var text := book.get_save_text()
	book.free()
	FileAccess.open(Progress.path, FileAccess.WRITE).store_string(text.left(-12))
	Progress.enabled = true
	# The refusal is logged as an error, which here is the very thing to show.
	Engine.print_error_messages = false
	await _title(^"")
	Engine.print_error_messages = true
	Progress.detach()
	Progress.enabled = false
	Progress.path = players_path
	for file: String in DirAccess.get_files_at(DAMAGED_SAVE):
		DirAccess.remove_absolute(DAMAGED_SAVE.path_join(file))
	DirAccess.remove_absolute(DAMAGED_SAVE)


func _mid_fight(opener: StringName, seconds: float) -> void:
	await open("village")
	add_bot()
	await wait(seconds)
	bout.menus.call(opener)
	await wait(0.5)
	await camera.snap()


func _result(scene: String, policy: Bot.Policy) -> void:
	await open(scene)
	add_bot().policy = policy
	await until(get_tree().is_paused, BotRun.BOUT_SECONDS)
	await wait(1.5)
	await camera.snap()
