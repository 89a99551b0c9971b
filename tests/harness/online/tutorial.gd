extends "../tutorial.gd"
## Builds the first fight from res://page.md, and takes it online as res://online.md says.


func _initialize() -> void:
	await process_frame
	_page = FileAccess.get_file_as_string("res://page.md")
	var first := _build_scene(null)
	var scene := Node2D.new()
	scene.name = "Fight"
	for child in first.get_children():
		child.reparent(scene, false)
	first.free()
	var joins := "--join" in OS.get_cmdline_args()
	var player := scene.get_node("Player")
	if not joins:
		_save_branch(player, "res://player.tscn")
	scene.get_node("FightHud").fighter = null
	player.free()
	var spawner := MultiplayerSpawner.new()
	spawner.spawn_path = ^".."
	spawner.add_spawnable_scene("res://player.tscn")
	scene.add_child(BattleSync.new(), true)
	scene.add_child(spawner, true)
	scene.set_script(_script_of(FileAccess.get_file_as_string("res://online.md")))
	scene.get_node("BattleSync").refused.connect(
		func(_peer, reason): print(JSON.stringify(["refused", reason]))
	)
	root.add_child(scene)
	print('["ready", true]')
	var bandit: BattleFighter = scene.get_node("Bandit/BattleFighter")
	await bandit.get_brain().telegraph_started
	var hero: BattleFighter = scene.get_node("FightHud").fighter
	while bandit.is_alive():
		for key in _combo if joins else []:
			await _tap(key)
		await process_frame
	var has_earned := joins and hero.tracker.book.get_mastery(&"rising_strike") >= 5
	print(JSON.stringify(["won", has_earned]))


func _save_branch(branch: Node, path: String) -> void:
	for child in branch.get_children():
		child.owner = branch
	var packed := PackedScene.new()
	packed.pack(branch)
	ResourceSaver.save(packed, path)
