@tool
extends "editor_case.gd"

const REPORTER := "extends Node\nfunc _process(_delta):\n\tprint($BattleOverlay.get_text())\n"


func reopen(path: String):
	EditorInterface.close_scene()
	await settle()
	EditorInterface.open_scene_from_path(path)
	await settle()


## Moves a file with the FileSystem dock, which takes its UID along.
func move(from: String, to: String):
	DirAccess.make_dir_recursive_absolute(to.get_base_dir())
	var files := EditorInterface.get_resource_filesystem()
	files.scan_sources()
	await settle()
	var dock := EditorInterface.get_file_system_dock()
	dock.navigate_to_path(from)
	await settle()
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		if tree.get_selected() and str(tree.get_selected().get_metadata(0)) == from:
			tree.item_mouse_selected.emit(Vector2.ZERO, MOUSE_BUTTON_RIGHT)
			break
	for popup: PopupMenu in dock.find_children("*", "PopupMenu", false, false):
		var index := _index_of("Move/Duplicate To...", popup)
		if index >= 0:
			popup.id_pressed.emit(popup.get_item_id(index))
			popup.hide()
			break
	var dialog: Window = dock.find_children("*", "EditorDirDialog", true, false)[0]
	dialog.hide()
	dialog.emit_signal(&"move_pressed", to.get_base_dir())
	await soon(func(): return FileAccess.file_exists(to) and not files.is_scanning())
	await settle()


func test_opening_and_saving_a_scene_changes_nothing_in_it():
	var data := ResourceUID.path_to_uid(put("res://kept.ron", OGRE % ["ogre", 300]))
	for root in ["Node2D", "Node3D"]:
		var path := "res://saved_%s.tscn" % root.to_lower()
		await open_new(path, root)
		var arena := attach(&"BattleArena")
		await add_fighter("Player")
		await add_fighter("Warlord")
		attach(&"BattleEffects", arena)
		attach(&"BattleOverlay", arena)
		attach(root.replace("Node", "BattleShape"), arena.get_node("Player"))
		attach(&"EnemyBrain", attach(root, arena))
		edit(arena.get_node("Warlord/Brain"), &"bestiary_path", data)
		edit(arena.get_node("Warlord/Brain"), &"target", arena.get_node("Player"))
		edit(arena.get_node("Player/Book"), &"style", &"whip")
		edit(arena.get_node("Player/Fighter"), &"max_poise", 33.0)
		save()
		var first := FileAccess.get_file_as_string(path)
		for automatic in ["max_health", "team", "tracker =", "book =", "automatic_", "layer ="]:
			expect(automatic not in first, automatic)
		await reopen(path)
		for node in scene.find_children("*"):
			if node.get_class().begins_with("Battle") or node is EnemyBrain or node is ComboBook:
				await select(node)
		put("res://kept.ron", OGRE % ["ogre", 400 + root.to_int()])
		await get_tree().create_timer(1.0).timeout
		save()
		expect_eq(FileAccess.get_file_as_string(path), first)


func test_a_data_file_from_before_the_addon_was_installed_has_a_uid():
	expect(ResourceUID.path_to_uid("res://older_than_the_addon.ron").begins_with("uid://"))


func test_moving_a_data_file_does_not_break_the_scenes_that_use_it():
	put("res://ogres.ron", OGRE % ["ogre", 321])
	await open_new("res://main.tscn", "Node3D")
	edit(scene, &"script", load(put("res://reporter.gd", REPORTER)))
	var body := attach(&"Node3D")
	body.name = "Ogre"
	var brain := attach(&"EnemyBrain", body)
	attach(&"BattleOverlay")
	await select(brain)
	for field in controls("EditorPropertyPath"):
		if field.get_edited_property() == &"bestiary_path":
			var typed: LineEdit = field.find_children("*", "LineEdit", true, false)[0]
			typed.text = "res://ogres.ron"
			typed.text_submitted.emit(typed.text)
	expect(brain.bestiary_path.begins_with("uid://"), brain.bestiary_path)
	edit(brain, &"archetype", &"ogre")
	ProjectSettings.set_setting("application/run/main_scene", "res://main.tscn")
	ProjectSettings.save()
	save()

	await move("res://ogres.ron", "res://data/ogres.ron")
	await reopen("res://main.tscn")
	brain = scene.get_node("Ogre/EnemyBrain")
	expect_eq(ResourceUID.uid_to_path(brain.bestiary_path), "res://data/ogres.ron")
	expect_eq(brain.get_archetype_name(), "Ogre")
	expect_eq(warning(brain), "")
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	OS.execute(
		OS.get_executable_path(),
		["--headless", "--path", project, "--quit-after", "2"],
		output,
		true
	)
	expect_has(output[0], "Ogre\tidle: no target\t\t321 / 321")


## What a save would call each pick-up of a scene that is the game's main one.
func _keys_in(path: String) -> Array:
	var script := """extends SceneTree
func _initialize():
	var bag := BattleAdventure.new()
	var book := ComboBook.new()
	var level: Node = load("%s").instantiate()
	bag.book = book
	for node in [book, bag, level]:
		root.add_child(node)
	await process_frame
	level.find_children("*", "BattlePickup", true, false).map(func(it): it.take())
	print(book.get_save_text())
	quit()
"""
	var output := []
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--script"]
	OS.execute(OS.get_executable_path(), arguments + [put("res://keys.gd", script % path)], output)
	var found := RegEx.create_from_string('"%s:([^"]*)"' % path).search_all(output[0])
	return found.map(func(it): return it.get_string(1))


func test_a_pickup_keeps_its_name_in_saves_when_it_is_renamed_or_moved_and_a_copy_gets_its_own():
	var chest := '[gd_scene format=3]\n[node name="Chest" type="Node3D"]\n'
	put("res://chest.tscn", chest + '[node name="Pickup" type="BattlePickup" parent="."]\n')
	var text := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://chest.tscn" id="1"]
[node name="Cave" type="Node3D"]
[node name="Old" parent="." instance=ExtResource("1")]
[node name="Herb" type="Node3D" parent="."]
[node name="Pickup" type="BattlePickup" parent="Herb"]
"""
	var path := put("res://cave.tscn", text)
	var released := ["Herb/Pickup", "Old/Pickup"]
	expect_eq(_keys_in(path), released)
	EditorInterface.open_scene_from_path(path)
	await settle()
	scene.get_node("Herb").name = "Fern"
	scene.get_node("Old").reparent(scene.get_node("Fern"))
	save()
	expect_eq(_keys_in(path), released)
	var twin := scene.get_node("Fern/Old").duplicate()
	scene.add_child(twin)
	twin.owner = scene
	attach(&"BattlePickup", attach(&"Node3D"))
	save()
	var keys := _keys_in(path)
	expect_eq([keys.size(), released.all(keys.has)], [4, true])
	await reopen(path)
	scene.get_node("Old").name = "Twin"
	save()
	expect_eq(_keys_in(path), keys)
