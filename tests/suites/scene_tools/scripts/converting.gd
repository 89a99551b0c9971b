@tool
extends "editor_case.gd"
## Add Fighter, on a body of the designer's.

const BodyScripts := preload("res://addons/riposte/editor/scene/convert/body_scripts.gd")
const PLATFORMER := """extends CharacterBody2D
# It calls move_and_slide() last.
func _physics_process(delta):
	velocity += get_gravity() * delta
	move_and_slide()
"""


func popup() -> PopupMenu:
	var menu: MenuButton = controls("MenuButton", "AddFighter%dD" % (2 if scene is Node2D else 3))[0]
	menu.about_to_popup.emit()
	return menu.get_popup()


## Gives what the dialog says.
func turn(node: Node, enemy := "") -> String:
	await select(node)
	var menu := popup().get_item_submenu_node(4) if enemy else popup()
	menu.index_pressed.emit(_index_of(enemy, menu) if enemy else 3)
	return advice()


func advice() -> String:
	var dialog: AcceptDialog = controls("AcceptDialog", "FighterAdvice")[0]
	expect(dialog.visible and not dialog.exclusive)
	dialog.hide()
	return dialog.get_node("Text").get_parsed_text()


func parts(node: Node) -> Array:
	return node.get_children().map(func(child): return String(child.name))


func shaped(type: StringName, shape: Resource, parent: Node = scene) -> Node:
	var body := attach(type, parent)
	body.name = "Hero"
	var collision := attach(&"CollisionShape2D" if shape is Shape2D else &"CollisionShape3D", body)
	collision.name = "Shape"
	collision.shape = shape
	return body


func box(width: float, height: float) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func scripts_of(code: String, part_code := "extends Node") -> BodyScripts:
	var nodes := [own(CharacterBody2D.new()), Node.new()]
	nodes[0].add_child(nodes[1])
	for index in 2:
		var script := GDScript.new()
		script.source_code = ["extends CharacterBody2D\n" + code, part_code][index]
		script.reload()
		nodes[index].set_script(script)
	var scripts := BodyScripts.new(nodes[0])
	free_owned()
	return scripts


func test_a_bare_body_becomes_a_sized_and_mapped_player_in_one_step():
	await open_new("res://bare.tscn", "Node3D")
	var body := shaped(&"CharacterBody3D", CapsuleShape3D.new())
	body.get_node("Shape").rotate_y(0.7)
	rig(body, ["idle", "Running_A", "Roll", "Attack"]).name = "Fighter"
	ProjectSettings.set_setting("input/guard", null)
	var said := await turn(body.get_node("Shape"))
	var all := ["Shape", "Fighter", "Fighter2", "Book", "Tracker", "Input"]
	expect_eq(parts(body), all)
	expect_eq(parts(scene), ["Hero", "FightFeedback", "FightHud"])
	var fighter: BattleFighter = body.get_node("Fighter2")
	expect_eq(scene.get_node("FightHud").fighter, fighter)
	expect_near(Vector2(fighter.radius, fighter.body_height), Vector2(0.5, 2.0))
	expect_eq([fighter.clips.run, fighter.clips.light_one], [&"Running_A", &"Attack"])
	expect(&"idle" not in fighter.clips)
	for words in ["Attack Light: J or Left Mouse Button", "input actions guard", "flinch", "death"]:
		expect_has(said, words)
	expect("adjust_velocity" not in said)
	expect(body.get_node("Input").walks)
	await undo()
	expect_eq([parts(scene), parts(body)], [["Hero"], ["Shape", "Fighter"]])
	expect(not ProjectSettings.has_setting("input/guard"))
	await redo()
	expect_eq(parts(body), all)
	expect_eq(warning(fighter), "")
	save()
	var saved := FileAccess.get_file_as_string("res://bare.tscn")
	for words in ["body_height = 2.0", '&"dodge": &"Roll"', 'NodePath("../Hero/Fighter2")']:
		expect_has(saved, words)
	expect("addons/riposte/" not in saved)
	expect_has(await turn(body), "nothing has changed")
	await undo()
	expect_eq(parts(body), ["Shape", "Fighter"], "the second time was no step")


func test_a_platformer_keeps_its_script_and_is_told_the_line_the_view_and_the_scale():
	await open_new("res://platformer.tscn", "Node2D")
	var body := shaped(&"CharacterBody2D", box(8, 18))
	body.set_script(load(put("res://platformer.gd", PLATFORMER)))
	var said := await turn(body)
	expect_eq(parts(body), ["Shape", "Fighter", "Book", "Tracker", "Input"])
	expect(not body.get_node("Input").walks)
	expect_near(body.get_node("Fighter").body_height, 18.0 / 32.0, 0.01)
	for words in [
		"platformer.gd, line 5",
		"velocity = $Fighter.adjust_velocity(velocity)",
		"World > View to Side On",
		"Pixels per Meter to 10",
		"Radius to 0.4 and Body Height to 1.8",
	]:
		expect_has(said, words)
	expect_eq(FileAccess.get_file_as_string("res://platformer.gd"), PLATFORMER)
	expect_eq(body.get_script().source_code, PLATFORMER)
	await undo()
	set_world(BattleArena.VIEW_SIDE_ON, 10.0)
	said = await turn(body)
	expect("World >" not in said, said)
	expect_near(body.get_node("Fighter").radius, 0.4)
	set_world(BattleArena.VIEW_TOP_DOWN, 32.0)


func test_a_script_that_presses_the_keys_gets_no_second_input():
	await open_new("res://keyed.tscn", "Node2D")
	var body := shaped(&"CharacterBody2D", box(8, 18))
	var code := "extends CharacterBody2D\nfunc strike(fighter):\n\tfighter.press(0)\n"
	body.set_script(load(put("res://keyed.gd", code)))
	expect("Attack Light" not in await turn(body))
	expect_eq(parts(body), ["Shape", "Fighter", "Book", "Tracker"])


func test_scripts_are_read_for_what_they_do_and_not_what_they_say():
	expect(not scripts_of('# move_and_slide()\nvar a = "move_and_slide()"').moves_body())
	expect(not scripts_of("func _ready(): position = Vector2.ONE").moves_body())
	expect(scripts_of("func _process(delta): position.x += delta").moves_body())
	var state := "extends Node\nvar player\nfunc run():\n\tif player: player.move_and_slide()"
	var line = scripts_of("", state).slides()[0]
	expect_eq([line.number, line.receiver], [4, "player."])
	expect(not scripts_of("", "extends Node2D\nfunc bob(): position.y += 1").moves_body())
	put("res://walker.gd", PLATFORMER)
	var heir: Node = CharacterBody2D.new()
	heir.set_script(load(put("res://heir.gd", 'extends "walker.gd"\n')))
	expect_eq(BodyScripts.new(heir).slides()[0].source.resource_path, "res://walker.gd")
	heir.free()


func test_a_scenes_root_and_then_its_instances():
	await open_new("res://wolf.tscn", "CharacterBody2D")
	attach(&"CollisionShape2D").shape = box(32, 20)
	save()
	EditorInterface.close_scene()
	await open_new("res://den.tscn", "Node2D")
	var wolf: Node = load("res://wolf.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	scene.add_child(wolf)
	wolf.owner = scene
	expect_has(await turn(wolf, "Wild Boar"), "Only this instance was changed")
	save()
	expect_has(FileAccess.get_file_as_string("res://den.tscn"), 'archetype = &"wild_boar"')
	expect("Brain" not in FileAccess.get_file_as_string("res://wolf.tscn"))
	EditorInterface.close_scene()
	# Its nodes would clash with those that the wolf gets next, when this project is exported.
	DirAccess.remove_absolute("res://den.tscn")

	EditorInterface.open_scene_from_path("res://wolf.tscn")
	await settle()
	expect_has(await turn(scene, "Wild Boar"), "In the level, add fight_feedback.tscn")
	expect_eq(parts(scene), ["CollisionShape2D", "Fighter", "Brain"])
	var fighter: BattleFighter = scene.get_node("Fighter")
	expect_eq([fighter.radius, fighter.body_height], [0.5, 0.0])
	fighter.radius = 0.0
	save()
	EditorInterface.close_scene()

	await open_new("res://pack.tscn", "Node2D")
	var packed: PackedScene = ResourceLoader.load(
		"res://wolf.tscn", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	wolf = packed.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	scene.add_child(wolf)
	wolf.owner = scene
	expect_has(await turn(wolf, "Bandit"), "Its fighter was left as it is")
	expect_eq([wolf.get_child_count(), wolf.get_node("Fighter").radius], [3, 0.0])
	expect_eq(wolf.get_node("Brain").archetype, &"wild_boar")


func test_a_fighter_keeps_what_is_set_and_its_side():
	await open_new("res://veteran.tscn", "Node3D")
	var body := shaped(&"CharacterBody3D", CapsuleShape3D.new())
	rig(body, ["Idle", "Jog", "Strut"])
	var fighter := attach(&"BattleFighter", body)
	fighter.radius = 0.75
	fighter.clips = {&"run": &"Strut"}
	await turn(body)
	expect_eq(body.find_children("*", "BattleFighter"), [fighter])
	expect_eq([fighter.radius, fighter.body_height], [0.75, 2.0])
	expect_eq([fighter.clips.run, fighter.clips.idle], [&"Strut", &"Idle"])
	expect(popup().is_item_disabled(4))
	expect_has(popup().get_item_tooltip(4), "Hero is a player")
	await undo()
	expect_eq([fighter.radius, fighter.body_height, fighter.clips], [0.75, 0.0, {&"run": &"Strut"}])
	await turn(body, "Bandit")
	expect_has(popup().get_item_tooltip(3), "Hero is an enemy")
	await select(scene)
	expect_has(popup().get_item_tooltip(3), "holds other bodies")
	EditorInterface.get_selection().clear()
	expect(popup().is_item_disabled(3))


func test_a_rigid_body_and_one_with_no_shape_are_told_what_they_need():
	await open_new("res://odd.tscn", "Node3D")
	var barrel := shaped(&"RigidBody3D", BoxShape3D.new())
	barrel.scale = Vector3.ONE * 2.0
	expect_has(await turn(barrel, "Bandit"), "Lock Rotation")
	expect_eq([barrel.get_node("Fighter").radius, barrel.lock_rotation], [1.0, false])
	var ghost := attach(&"CharacterBody3D")
	expect_has(await turn(ghost, "Bandit"), "no collision shape")
	expect_eq(ghost.get_node("Fighter").radius, 0.0)
	expect_has(await turn(attach(&"Node3D"), "Bandit"), "no physics body")
	expect_eq(scene.find_children("*", "FightFeedback").size(), 1)


func test_the_command_palette_has_both():
	await open_new("res://palette.tscn", "Node2D")
	var palette := EditorInterface.get_command_palette()
	var search: LineEdit = palette.find_children("*", "LineEdit", true, false)[0]
	for role in [["a Player", "Tracker", "Book"], ["an Enemy", "Brain", "Brain"]]:
		var body := attach(&"CharacterBody2D")
		await select(body)
		search.text = "Turn Selected Body into " + role[0]
		search.text_changed.emit(search.text)
		palette.confirmed.emit()
		await soon(func(): return body.has_node(role[1]), role[0])
		expect_has(advice(), "Added Fighter, " + role[2])
