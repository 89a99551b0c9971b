extends SceneTree
## Follows a page of the manual, copied to res://page.md, in a project that has only the package:
## builds the scene in its table, attaches its script, and plays. With no page, it plays
## res://tutorial.tscn, which was built from an earlier manual.

const PROPERTIES := {"Rotation": "rotation_degrees", "Shadow": "shadow_enabled"}

var _page := ""
## Light, light, heavy.
var _combo: Array[Key] = [KEY_J, KEY_J, KEY_K]


func _initialize() -> void:
	await process_frame
	var works: bool
	if FileAccess.file_exists("res://page.md"):
		works = await _follow_page()
	else:
		var scene: Node = load("res://tutorial.tscn").instantiate()
		# Before BattleInput, a tutorial's script read keys of its own.
		if not scene.has_node("Player/BattleInput"):
			_combo = [KEY_Z, KEY_Z, KEY_X]
		works = await _fight(scene)
	print("the tutorial works" if works else "the tutorial failed")
	quit()


func _follow_page() -> bool:
	_page = FileAccess.get_file_as_string("res://page.md")
	var script := _script_of(_page)
	if "| Node |" in _page:
		return await _fight(_build_scene(script))
	return await _own_controller(script)


func _script_of(page: String) -> GDScript:
	if "```gdscript" not in page:
		return null
	var script := GDScript.new()
	script.source_code = page.get_slice("```gdscript\n", 1).get_slice("```", 0)
	script.reload()
	return script


func _build_scene(script: GDScript) -> Node:
	var scene := Node.new()
	var rows := RegEx.create_from_string("(?m)^\\| ((?:&emsp;)*)(\\w+) \\| `(\\w+)` \\|(.*)\\|$")
	for row in rows.search_all(_page):
		var node: Node = ClassDB.instantiate(row.get_string(3))
		node.name = row.get_string(2)
		var parent := scene
		for level in row.get_string(1).count("&emsp;"):
			parent = parent.get_child(-1)
		parent.add_child(node)
		for setting in row.get_string(4).strip_edges().split("; ", false):
			_set_as_written(node, setting)
	scene.get_node("Player").set_script(script)
	scene.add_child(load("res://addons/riposte_hud/fight_feedback.tscn").instantiate())
	var hud: Node = load("res://addons/riposte_hud/fight_hud.tscn").instantiate()
	hud.fighter = scene.get_node("Player/BattleFighter")
	scene.add_child(hud)
	return scene


func _set_as_written(node: Object, setting: String) -> void:
	var resource := RegEx.create_from_string("^(\\w+): new `(\\w+)`(?: with (.*))?$").search(
		setting
	)
	if resource:
		var made: Resource = ClassDB.instantiate(resource.get_string(2))
		for inner in resource.get_string(3).split(" and ", false):
			_set_as_written(made, inner)
		node.set(resource.get_string(1).to_snake_case(), made)
		return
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
	node.set(property, value if value.is_valid_ascii_identifier() else str_to_var(value))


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
		for key in _combo if bandit.is_alive() else []:
			await _tap(key)
	var lets_go: bool = KEY_J not in _combo or await _guard_comes_down_after_a_pause(fighter)
	var mastery := fighter.tracker.book.get_mastery(&"rising_strike")
	var learned := fighter.tracker.book.knows(&"cross_cut")
	var has_won := fighter.is_alive() and not bandit.is_alive()
	return learned and telegraphed and has_won and mastery >= 5 and lets_go


func _guard_comes_down_after_a_pause(fighter: BattleFighter) -> bool:
	await create_timer(1.0).timeout
	_set_key(KEY_Q, true)
	await create_timer(0.5).timeout
	var guarded := fighter.get_state() == &"guard"
	paused = true
	_set_key(KEY_Q, false)
	await create_timer(0.1).timeout
	paused = false
	await create_timer(0.5).timeout
	return guarded and fighter.get_state() == &"idle"


func _tap(key: Key) -> void:
	for pressed in [true, false]:
		_set_key(key, pressed)
		await create_timer(0.19).timeout


func _set_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)


func _own_controller(script: GDScript) -> bool:
	var player: Node = script.new()
	for part: Node in [ComboBook.new(), ComboTracker.new(), BattleInput.new()]:
		part.name = part.get_class()
		player.add_child(part)
	root.add_child(player)
	player.book.set_level(&"sword", 2)
	var moves := []
	player.move_chosen.connect(moves.append)
	for key in [KEY_J, KEY_K]:
		await _tap(key)
	var damage: float = player.land(40.0)
	return (
		moves == [&"slash", &"heavy"]
		and damage == 50.0
		and player.book.get_mastery(&"cross_cut") == 5
	)
