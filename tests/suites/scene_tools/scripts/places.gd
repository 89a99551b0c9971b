@tool
extends "editor_case.gd"


func choices(node: Node, property: String) -> String:
	return node.get_property_list().filter(func(it): return it.name == property)[0].hint_string


func test_places_warn_and_show_their_ground():
	await open_new("res://places.tscn", "Node3D")
	var lost := attach(&"BattleHazard", attach(&"Node"))
	var encounter := attach(&"BattleEncounter", attach(&"Node3D"))
	var swarm := attach(&"BattleSwarm", attach(&"Node3D"))
	await soon(func(): return "It needs a site" in warning(lost))
	await soon(func(): return "It has no enemies" in warning(encounter))
	await soon(func(): return "will be invisible" in warning(swarm))
	var brain := attach(&"EnemyBrain", attach(&"Node3D", encounter.get_parent()))
	edit(swarm, &"enemy_scene", PackedScene.new())
	var hazard := attach(&"BattleHazard", attach(&"Node3D"))
	attach(&"BattleAdventure")
	var prop := attach(&"BattleProp", attach(&"Node3D"))
	var shrine := attach(&"BattleShrine", attach(&"Node3D"))
	var respawn := attach(&"BattleRespawn")
	var all := [encounter, swarm, hazard, prop, shrine, respawn]
	await soon(func(): return all.all(func(it): return warning(it) == ""))
	expect_has(choices(hazard, "hazard"), "falling_rock")
	expect_has(choices(shrine, "home"), "cottage")
	for fault in [
		[encounter, &"radius", 0.0, "It covers no ground"],
		[swarm, &"swarm", &"bees", "Pick a Swarm from the list"],
		[swarm, &"route", ^"..", "Route must lead to"],
		[hazard, &"hazard", &"lava", "Pick a Hazard from the list"],
		[encounter, &"reward_items", {&"coyn": 3}, 'did you mean "coin"'],
		[prop, &"blows", 0, "Nothing can work it"],
		[shrine, &"home", &"palace", "Pick a Home from the list"],
		[respawn, &"data_path", "res://missing.ron", "there is no such file"],
	]:
		edit(fault[0], fault[1], fault[2])
		await soon(func(): return fault[3] in warning(fault[0]), fault[3])
		await undo()
		await soon(func(): return warning(fault[0]) == "", fault[3])

	edit(prop, &"size", Vector2(4, 1))
	var regions: Script = load("res://addons/riposte/editor/scene/gizmos/regions.gd")
	var corners: PackedVector2Array = regions.outlines(prop.get_parent())[0].points
	expect_eq([corners[0], corners[2]], [Vector2(-0.5, 2), Vector2(0.5, -2)])
	expect(brain.is_inside_tree(), "the editor keeps the placed enemies")
