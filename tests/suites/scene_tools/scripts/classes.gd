@tool
extends "editor_case.gd"

const BAD_HELP := [
	"r#", "no description", "[code]", "[/", "[br]", "[method", "[member", "`", "Gd <"
]
const CHARMS := """(effects: [(id: "charm", name: "Charm", passive: true,
	parts: [On(event: Kill, effect: "leeched")])],
	defences: [(id: "duck", name: "Duck", kind: Dodge,
		outcomes: [(name: "Under", chance: 1, takes: (0, 0))])])"""


func node_classes() -> Array:
	return Array(ClassDB.get_inheriters_from_class(&"Node")).filter(
		func(type):
			var is_ours = type.begins_with("Battle") or type.begins_with("Combo")
			var is_a_tool = ["EditorPlugin", "Control"].any(
				func(base): return ClassDB.is_parent_class(type, base)
			)
			# No designer can add these.
			var is_internal = type in ["BattleTicker", "BattleInputListener"]
			return (is_ours or type == "EnemyBrain") and not is_a_tool and not is_internal
	)


func test_every_class_has_an_icon_and_a_whole_help_page():
	var extension := ConfigFile.new()
	extension.load("res://addons/riposte/riposte.gdextension")
	expect_gt(node_classes().size(), 8)
	for type in node_classes():
		var icon: String = extension.get_value("icons", type, "none")
		expect(load("res://addons/riposte/" + icon) is Texture2D, type)
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await soon(func(): return not controls("EditorHelp", type).is_empty(), type)
		var page: RichTextLabel = controls("EditorHelp", type)[0].get_child(0)
		await soon(func(): return "Property Descriptions" in page.get_parsed_text(), type)
		var text := page.get_parsed_text()
		for flaw in BAD_HELP:
			var place := text.find(flaw)
			expect_eq(text.substr(place - 120, 180) if place >= 0 else "", "", type)
		for member in ClassDB.class_get_signal_list(type, true):
			expect_has(text, member.name, type)


func test_each_warning_appears_and_goes():
	await open_new("res://warnings.tscn", "Node3D")
	var arena := attach(&"BattleArena")
	await soon(func(): return "Move the fighters" in warning(arena))
	var body := attach(&"Node3D", arena)
	await soon(func(): return warning(arena) == "")
	for type in [&"BattleFighter", &"EnemyBrain"]:
		await comes_and_goes(attach(type, arena), "Make it the child of a Node2D or a Node3D")

	var shape := attach(&"BattleShape3D", body)
	var collision := attach(&"CollisionShape3D", shape)
	edit(collision, &"shape", BoxShape3D.new())
	await soon(func(): return "Move this under a fighter's body" in warning(shape))
	var fighter := attach(&"BattleFighter", body)
	var tracker := attach(&"ComboTracker", body)
	await soon(func(): return "Add a ComboBook beside it" in warning(tracker))
	var book := attach(&"ComboBook", body)
	var brain := attach(&"EnemyBrain", attach(&"Node2D", arena))
	var effects := attach(&"BattleEffects", arena)
	var overlay := attach(&"BattleOverlay", arena)
	var flat_shape := attach(&"BattleShape2D", brain.get_parent())
	var flat_collision := attach(&"CollisionShape2D", flat_shape)
	edit(flat_collision, &"shape", CircleShape2D.new())
	var all := [arena, shape, fighter, tracker, book, brain, effects, overlay, flat_shape]
	await soon(func(): return all.all(func(it): return warning(it) == ""))

	var broken := put("res://broken.ron", "(")
	for fault in [
		[book, &"style", &"whip", "Pick a style from the list"],
		[book, &"specialty", &"whip", "Pick a style from the list"],
		[book, &"catalog_path", broken, "Mend the file"],
		[brain, &"archetype", &"ogre", "Pick an Archetype from the list"],
		[brain, &"bestiary_path", "res://missing.ron", "there is no such file"],
		[brain, &"target", book, "Pick another Target"],
		[effects, &"effects_path", broken, "broken.ron:1"],
		[fighter, &"plain_reaction", &"faint", "Pick a Plain Reaction"],
		[fighter, &"passives", PackedStringArray(["thorn"]), "Correct it in Passives"],
		[shape, &"moves", Array([&"slap"], TYPE_STRING_NAME, &"", null), "the list in Moves"],
		[overlay, &"toggle_action", &"peek", "Add it in Project Settings"],
		[overlay, &"sections", 0, "Tick one of the Sections"],
		[collision, &"shape", WorldBoundaryShape3D.new(), "is ignored. Use", shape],
		[flat_collision, &"shape", WorldBoundaryShape2D.new(), "is ignored. Use", flat_shape],
	]:
		edit(fault[0], fault[1], fault[2])
		await comes_and_goes(fault[4] if fault.size() > 4 else fault[0], fault[3])
	for extra in [
		[fighter, &"BattleFighter", "Remove all but one"],
		[brain, &"EnemyBrain", "Remove all but one"],
	]:
		attach(extra[1], extra[0].get_parent())
		await comes_and_goes(extra[0], extra[2])


func test_an_adventure_and_its_pickups_warn_of_what_the_data_lacks():
	await open_new("res://adventure.tscn", "Node2D")
	var adventure := attach(&"BattleAdventure")
	var pickup := attach(&"BattlePickup")
	await soon(func(): return warning(adventure) + warning(pickup) == "")
	await comes_and_goes(attach(&"BattlePickup", adventure), "It needs a site")
	attach(&"BattleAdventure")
	await comes_and_goes(adventure, "Remove all but one")
	edit(adventure, &"starting_items", {"gem": 1})
	await comes_and_goes(adventure, "Mend Starting Items")
	edit(pickup, &"items", {"gem": 1})
	await soon(func(): return 'unknown item "gem"' in warning(pickup))
	edit(adventure, &"data_path", put("res://gems.ron", '(items: [(id: "gem")])'))
	await soon(func(): return warning(pickup) == "")
	expect_has(choices(pickup, "recipes"), "iron_axe")


func test_each_warning_of_tactics_appears_and_goes():
	await open_new("res://tactics.tscn", "Node2D")
	var types := [&"BattleLockOn", &"BattleReactions", &"BattleArmor"]
	var nodes := types.map(func(type): return attach(type))
	await soon(func(): return nodes.all(func(it): return "Add a BattleFighter" in warning(it)))
	var fighter := attach(&"BattleFighter")
	await soon(func(): return nodes.all(func(it): return warning(it) == ""))
	expect_has(choices(fighter, "build"), "warden")
	expect_has(choices(nodes[1], "fallback"), "counter")
	expect_has(choices(nodes[1], "defences"), "brace")
	expect_has(choices(nodes[2], "element"), "frost")
	for fault in [
		[fighter, &"build", &"bard", "Pick a Build"],
		[nodes[1], &"fallback", &"pray", "Mend the Fallback"],
		[nodes[1], &"defences", PackedStringArray(["run"]), "or the Defences"],
		[nodes[2], &"element", &"wood", "Pick an Element"],
	]:
		edit(fault[0], fault[1], fault[2])
		await comes_and_goes(fault[0], fault[3])
	attach(&"BattleArmor")
	await comes_and_goes(nodes[2], "Remove all but one")
	attach(&"EnemyBrain")
	await comes_and_goes(nodes[0], "Remove the brain or this node")


func test_a_fighters_passives_and_defences_follow_the_data_of_its_book():
	await open_new("res://passives.tscn", "Node2D")
	var fighter := attach(&"BattleFighter")
	var book := attach(&"ComboBook")
	var reactions := attach(&"BattleReactions")
	expect_has(choices(fighter, "passives"), "bramble_heart")
	expect("bleed" not in choices(fighter, "passives"), "only effects that are meant to be worn")
	edit(fighter, &"passives", PackedStringArray(["bramble_heart", "", "charm"]))
	await soon(func(): return 'unknown effect "charm"' in warning(fighter))
	edit(reactions, &"defences", PackedStringArray(["duck"]))
	await soon(func(): return "or the Defences" in warning(reactions))
	edit(book, &"catalog_path", put("res://charms.ron", CHARMS))
	await soon(func(): return warning(fighter) + warning(reactions) == "")
	expect_has(choices(fighter, "passives"), "charm")


func test_a_crowd_warns_until_it_has_a_parent_with_a_mesh():
	await open_new("res://crowd.tscn", "Node3D")
	await comes_and_goes(attach(&"BattleCrowd"), "child of a MultiMeshInstance2D")
	for type in [&"MultiMeshInstance2D", &"MultiMeshInstance3D"]:
		var canvas := attach(type)
		var crowd := attach(&"BattleCrowd", canvas)
		await soon(func(): return "Give its parent a MultiMesh" in warning(crowd))
		var multimesh := MultiMesh.new()
		multimesh.mesh = QuadMesh.new()
		edit(canvas, &"multimesh", multimesh)
		await soon(func(): return warning(crowd) == "")
		expect_has(choices(crowd, "archetypes"), "bandit")
		edit(crowd, &"archetypes", Array([&"bandit", &"bandet"], TYPE_STRING_NAME, &"", null))
		await comes_and_goes(crowd, 'No enemy is called "bandet"')


func test_drop_downs_and_warnings_follow_the_file_on_disk():
	await open_new("res://lists.tscn", "Node3D")
	var brain := attach(&"EnemyBrain")
	expect_has(choices(attach(&"ComboBook"), "style"), "archery")
	expect_has(choices(attach(&"BattleShape3D"), "moves"), "light_one")
	expect_has(choices(attach(&"BattleFighter"), "plain_reaction"), "flinch")
	edit(brain, &"bestiary_path", put("res://mine.ron", OGRE % ["ogre", 300]))
	edit(brain, &"archetype", &"ogre")
	expect_has(choices(brain, "archetype"), "ogre")
	expect_has(choices(brain, "archetype"), "bandit")

	put("res://mine.ron", OGRE % ["troll", 300])
	await soon(func(): return "troll" in choices(brain, "archetype"))
	await soon(func(): return "Pick an Archetype" in warning(brain))
	put("res://mine.ron", OGRE % ["ogre", "lots"])
	await soon(func(): return "mine.ron:1" in warning(brain))
	put("res://mine.ron", OGRE % ["ogre", 300])
	await soon(func(): return warning(brain) == "")
	expect_eq(brain.archetype, &"ogre")


func test_a_misspelt_stat_and_a_missing_function_are_warned_of():
	await open_new("res://own_rules.tscn", "Node3D")
	var fighter := attach(&"BattleFighter", attach(&"Node3D"))
	edit(fighter, &"stats", {"sped": 2})
	await soon(func(): return 'did you mean "speed"' in warning(fighter))
	edit(fighter, &"stats", {"speed": 2})
	await soon(func(): return "Stats group" not in warning(fighter))

	var effects := attach(&"BattleEffects")
	var data := '(format: 2, effects: [(id: "hex", parts: [Script("curse")])])'
	edit(effects, &"effects_path", write_file("hex.ron", data))
	await soon(func(): return "calls `curse`" in warning(effects))
	var script := GDScript.new()
	script.source_code = "extends BattleEffects\nfunc curse(_attacker, _target, _damage): pass\n"
	script.reload()
	edit(effects, &"script", script)
	await soon(func(): return "curse" not in warning(effects))


func test_clips_offers_ours_and_the_rigs_and_a_rig_that_falls_short_is_warned_of():
	await open_new("res://rigged.tscn", "Node3D")
	var body := attach(&"CharacterBody3D")
	rig(body, ["Idle", "Haymaker"])
	var fighter := attach(&"BattleFighter", body)
	edit(fighter, &"clips", {&"light_one": &"Haymaker"})
	await select(fighter)
	var hint: String = (
		fighter.get_property_list().filter(func(it): return it.name == "clips")[0].hint_string
	)
	for ours in ["idle", "dodge", "death", "light_one", "rising_edge"]:
		expect_has(choices(fighter, "clips"), ours)
	expect_eq(Array(hint.split(";")[1].split(":")[-1].split(",")), ["Haymaker", "Idle"])
	expect_eq(warning(fighter), "")
	for fault in [
		[&"clips", {&"light_one": &"Uppercut"}, "the rig has no such clip"],
		[&"clips", {&"light_won": &"Haymaker"}, "no state and no move's clip"],
		[&"uses_root_motion", true, "needs the Root Motion Track"],
	]:
		edit(fighter, fault[0], fault[1])
		await comes_and_goes(fighter, fault[2])


func test_a_bad_patrol_and_a_marker_as_a_target_are_warned_of():
	await open_new("res://sentry.tscn", "Node3D")
	var brain := attach(&"EnemyBrain", attach(&"Node3D"))
	var marker := attach(&"Marker3D")
	for fault in [
		[&"patrol", attach(&"Path3D"), "has no points"],
		[&"patrol", attach(&"Marker2D"), "must be a Path3D"],
		[&"target", marker, "set Patrol instead"],
	]:
		edit(brain, fault[0], fault[1])
		await comes_and_goes(brain, fault[2])
	edit(brain, &"patrol", marker)
	await settle()
	expect_eq(warning(brain), "")


func test_a_sync_warns_of_a_twin_and_of_being_outside_the_arena():
	await open_new("res://sync.tscn", "Node2D")
	var sync := attach(&"BattleSync")
	await soon(func(): return warning(sync) == "")
	attach(&"BattleSync")
	await comes_and_goes(sync, "Remove the other")
	attach(&"BattleArena")
	await comes_and_goes(sync, "Move it under")
