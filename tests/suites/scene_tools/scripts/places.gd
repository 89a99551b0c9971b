@tool
extends "editor_case.gd"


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
	expect_has(choices(encounter, "reward_items"), "coin")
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


func test_a_props_only_is_held_to_the_data_of_the_whole_project():
	await open_new("res://only.tscn", "Node2D")
	var prop := attach(&"BattleProp")
	var known := ["wild_boar", "light_one", "spikes", ""]
	edit(prop, &"only", PackedStringArray(known + ["wild_bore"]))
	await soon(func(): return 'is called "wild_bore"' in warning(prop))
	put("res://spawned_later.ron", OGRE % ["ettin", 300])
	edit(prop, &"only", PackedStringArray(known + ["ettin"]))
	await soon(func(): return warning(prop) == "")
	for id in ["wild_boar", "light_one", "spikes", "ettin"]:
		expect_eq(choices(prop, "only").count(id), 1, id)


func _kept(type: StringName, id: StringName) -> Node:
	var node := attach(type, attach(&"Node2D"))
	edit(node, &"save_id", id)
	return node


func test_nodes_that_share_a_save_id_name_each_other():
	await open_new("res://save_ids.tscn", "Node2D")
	var prop := _kept(&"BattleProp", &"gate")
	var shrine := _kept(&"BattleShrine", &"gate")
	var respawn := _kept(&"BattleRespawn", &"gate")
	for pair in [
		[prop, &"BattleProp"],
		[prop, &"BattleEncounter"],
		[prop, &"BattleSwarm"],
		[prop, &"BattlePickup"],
		[shrine, &"BattleShrine"],
		[respawn, &"BattleRespawn"],
	]:
		var twin := _kept(pair[1], &"gate")
		var advice := '%s has the Save ID "gate" too'
		await soon(func(): return advice % scene.get_path_to(twin) in warning(pair[0]), pair[1])
		await soon(func(): return advice % scene.get_path_to(pair[0]) in warning(twin), pair[1])
		edit(twin, &"save_id", &"")
		await soon(func(): return warning(prop) + warning(shrine) + warning(respawn) == "")

	var herb := _kept(&"BattlePickup", &"gate")
	await soon(func(): return "Save ID" in warning(herb))
	edit(herb, &"once", false)
	await soon(
		func(): return warning(herb) + warning(prop) == "", "one that comes back isn't saved"
	)

	var piece := '[gd_scene format=3]\n[node name="Piece" type="Node2D"]\n'
	piece += '[node name="Lever" type="BattleProp" parent="."]\nsave_id = &"gate"\n'
	var instance: Node = load(put("res://piece.tscn", piece)).instantiate()
	scene.add_child(instance)
	edit(instance, &"owner", scene)
	await soon(func(): return "Piece/Lever has the Save ID" in warning(prop))
