extends SceneTree
## Follows a page of the manual, copied to res://page.md, in a project that has only the package:
## builds the scene in its table, attaches its script, and plays. With no page, it plays
## res://tutorial.tscn, which was built from an earlier manual.

const PROPERTIES := {"Rotation": "rotation_degrees"}

var _page := ""


func _initialize() -> void:
	await process_frame
	var works: bool
	if FileAccess.file_exists("res://page.md"):
		works = await _follow_page()
	else:
		works = await _fight(load("res://tutorial.tscn").instantiate())
	print("the tutorial works" if works else "the tutorial failed")
	quit()


func _follow_page() -> bool:
	_page = FileAccess.get_file_as_string("res://page.md")
	var script := _script_of(_page)
	return await _fight(_build_scene(script)) if "| Node |" in _page else _own_controller(script)


func _script_of(page: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = page.get_slice("```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	return script


func _build_scene(script: GDScript) -> Node:
	var scene := Node.new()
	var rows := RegEx.create_from_string("(?m)^\\| (&emsp;)?(\\w+) \\| `(\\w+)` \\|(.*)\\|$")
	for row in rows.search_all(_page):
		var node: Node = ClassDB.instantiate(row.get_string(3))
		node.name = row.get_string(2)
		(scene.get_child(-1) if row.get_string(1) else scene).add_child(node)
		for setting in row.get_string(4).strip_edges().split("; ", false):
			_set_as_written(node, setting)
	scene.get_node("Player").set_script(script)
	scene.add_child(load("res://addons/riposte_hud/fight_feedback.tscn").instantiate())
	var hud: Node = load("res://addons/riposte_hud/fight_hud.tscn").instantiate()
	hud.fighter = scene.get_node("Player/BattleFighter")
	scene.add_child(hud)
	return scene


func _set_as_written(node: Node, setting: String) -> void:
	var parts := RegEx.create_from_string("^([A-Za-z ]+) (\\(.*\\)|[\\w.]+)$").search(setting)
	var property: String = PROPERTIES.get(parts.get_string(1), parts.get_string(1).to_snake_case())
	var value := parts.get_string(2).replace("Enabled", "1")
	if property == "albedo":
		node.material = StandardMaterial3D.new()
		node.material.albedo_color = str_to_var("Color" + value)
		return
	if property == "color":
		value = "Color" + value
	elif value.begins_with("("):
		value = "Vector%d%s" % [value.count(",") + 1, value]
	assert(property in node, "%s has no %s" % [node.get_class(), property])
	node.set(property, str_to_var(value))


func _fight(scene: Node) -> bool:
	var fighter: BattleFighter = scene.get_node("Player/BattleFighter")
	var bandit: BattleFighter = scene.get_node("Bandit/BattleFighter")
	root.add_child(scene)
	await bandit.get_brain().telegraph_started
	var telegraphed: bool = scene.get_node("Bandit/Label").text == "telegraph"
	# The manuals of early releases have no feedback.
	var feedback := scene.get_node_or_null("FightFeedback")
	if feedback:
		await create_timer(0.1).timeout
		var is_mark := func(it):
			return it.visible and it.scene_file_path.ends_with("telegraph.tscn")
		telegraphed = telegraphed and feedback.pool.get_children().any(is_mark)
	for turn in 20:
		for key in [KEY_Z, KEY_Z, KEY_X] if bandit.is_alive() else []:
			await _tap(key)
	var mastery := fighter.tracker.book.get_mastery(&"rising_strike")
	var learned := fighter.tracker.book.knows(&"cross_cut")
	return learned and telegraphed and fighter.is_alive() and not bandit.is_alive() and mastery >= 5


func _tap(key: Key) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await create_timer(0.19).timeout


func _own_controller(script: GDScript) -> bool:
	var player: Node = script.new()
	for part: Node in [ComboBook.new(), ComboTracker.new()]:
		part.name = part.get_class()
		player.add_child(part)
	root.add_child(player)
	player.book.set_level(&"sword", 2)
	var moves := [ComboTracker.LIGHT_KEY, ComboTracker.HEAVY_KEY].map(player.attack.bind(false))
	var damage: float = player.land(40.0)
	return (
		moves == [&"slash", &"heavy"]
		and damage == 50.0
		and player.book.get_mastery(&"cross_cut") == 5
	)
