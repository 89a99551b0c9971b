@tool
extends "editor_case.gd"


func names() -> Array:
	return scene.get_children().map(func(child): return child.name)


func settings() -> String:
	return FileAccess.get_file_as_string("res://project.godot")


func test_a_player_is_one_step_to_undo_with_the_actions_that_were_missing():
	ProjectSettings.set_setting("input/jump", {"deadzone": 0.7, "events": []})
	await open_new("res://solid.tscn", "Node3D")
	await add_fighter("Player")
	expect_eq(names(), ["Sky", "Sun", "Ground", "Player", "FightFeedback", "FightHud"])
	expect_eq(scene.get_node("FightHud").fighter, scene.get_node("Player/Fighter"))
	expect_has(settings(), "attack_light=")
	await undo()
	expect_eq(names(), [])
	expect("attack_light=" not in settings())
	expect_eq(ProjectSettings.get_setting("input/jump").deadzone, 0.7)
	await redo()
	expect_has(settings(), "attack_light=")
	await add_fighter("Wild Boar")
	await add_fighter("Wild Boar")
	expect_eq(names().slice(3), ["Player", "FightFeedback", "FightHud", "WildBoar", "WildBoar2"])
	expect_gt(scene.get_child(6).position.distance_to(scene.get_child(7).position), 2.0)
	for node in scene.find_children("*", "", true, false):
		expect(node.owner == scene or "riposte_hud" in node.owner.scene_file_path, node.name)
		expect_eq(warning(node), "", node.name)
	save()
	var saved := FileAccess.get_file_as_string("res://solid.tscn")
	expect_has(saved, 'archetype = &"wild_boar"')
	expect_has(saved, 'signal="died" from="WildBoar2/Fighter"')
	expect("addons/riposte/" not in saved, "the editor's files are not in an export")
	expect_has(saved, "res://addons/riposte_hud/fight_feedback.tscn")
	expect_has(saved, 'fighter = NodePath("../Player/Fighter")')
	expect_has(saved, 'type="BattleInput"')
	expect_has(saved, 'signal="timeout" from="Player/GetUp" to="Player/Fighter" method="revive"')
	await soon(func(): return FileAccess.file_exists("res://fighter_scripts/plain_model.gd.uid"))
	for action in BattleInput.get_stock_actions().filter(func(it): return it != &"jump"):
		var bound: Array = ProjectSettings.get_setting("input/" + action).events
		expect_eq(bound.map(str), BattleInput.get_stock_events(action).map(str), action)


func test_what_the_project_has_is_kept():
	var script := "res://fighter_scripts/plain_model.gd"
	put(script, FileAccess.get_file_as_string(script) + "# Mine.\n")
	await open_new("res://furnished.tscn", "Node3D")
	for type in [&"Camera3D", &"OmniLight3D", &"WorldEnvironment", &"StaticBody3D"]:
		attach(type)
	await add_fighter("Player")
	expect_eq(names().slice(4), ["Player", "FightFeedback", "FightHud"])
	expect_eq(scene.find_children("*", "Camera3D").size(), 1)
	expect_has(FileAccess.get_file_as_string(script), "# Mine.")


func test_an_enemy_joins_the_arena_at_its_scale_and_may_be_of_the_scenes_own_data():
	await open_new("res://flat.tscn", "Node2D")
	var arena := attach(&"BattleArena")
	edit(arena, &"pixels_per_meter", 100.0)
	await add_fighter("Bandit")
	edit(arena.get_node("Bandit/Brain"), &"bestiary_path", put("res://my.ron", OGRE % ["ogre", 9]))
	await add_fighter("Ogre")
	expect_near(arena.get_node("Ogre/Collision").shape.radius, 90.0)
	expect_near(arena.get_node("Bandit/Collision").shape.radius, 45.0)
	expect_eq(warning(arena.get_node("Ogre/Brain")), "")
	expect_eq(scene.find_children("*", "FightFeedback"), [arena.get_node("FightFeedback")])


func test_side_on_the_fighters_stand_in_a_row_on_a_solid_floor():
	await open_new("res://side_on.tscn", "Node2D")
	var arena := attach(&"BattleArena")
	edit(arena, &"view", BattleArena.VIEW_SIDE_ON)
	for title in ["Player", "Bandit", "Wild Boar"]:
		await add_fighter(title)
	expect(scene.get_node("Ground") is StaticBody2D)
	for body in arena.find_children("*", "CharacterBody2D"):
		var collision: CollisionShape2D = body.get_node("Collision")
		expect_eq([body.motion_mode, body.position.y], [CharacterBody2D.MOTION_MODE_GROUNDED, 0.0])
		expect_near(collision.position.y + collision.shape.height / 2.0, 0.0, 0.01, body.name)
	save()
	var saved := FileAccess.get_file_as_string("res://side_on.tscn")
	expect("addons/riposte/" not in saved)
	expect_has(saved, 'method="revive"')
	expect_has(saved, 'method="queue_free"')


func test_a_body_gains_a_gizmo_with_its_brain_and_shows_its_senses_when_selected():
	await open_new("res://gizmo.tscn", "Node3D")
	var body: Node3D = attach(&"Node3D")
	await settle()
	var brain := attach(&"EnemyBrain", body)
	var is_ours := func(gizmo): return gizmo.get_plugin().get_script() != null
	await soon(func(): return body.get_gizmos().any(is_ours))
	var regions: Script = load("res://addons/riposte/editor/scene/gizmos/regions.gd")
	var labels := func(): return regions.outlines(body).map(func(it): return it.label)
	await select(scene)
	expect_eq(labels.call(), [""])
	await select(brain)
	edit(brain, &"notice_range", 7.5)
	expect_has(labels.call(), "notices 7.5 m")
