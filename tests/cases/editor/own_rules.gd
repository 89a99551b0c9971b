@tool
extends "res://harness/panel_case.gd"

const SETTING := "riposte/data/file"


func after_each() -> void:
	plugin.shelf.use_for_project("")


func test_a_projects_first_file_becomes_its_data():
	for path: String in plugin.shelf.data_files():
		DirAccess.remove_absolute(path)
		EditorInterface.get_resource_filesystem().update_file(path)
	for path: String in ["res://first.ron", "res://second.ron"]:
		plugin.shelf.create(path, false)
		await settle()
		expect_eq(part("%FileBar/%ForProject").button_pressed, path == "res://first.ron")
	var saved := ConfigFile.new()
	saved.load("res://project.godot")
	expect_eq(ResourceUID.ensure_path(saved.get_value("riposte", "data/file")), "res://first.ron")
	part("%FileBar/%ForProject").button_pressed = true
	expect_eq(plugin.shelf.project_path(), "res://second.ron")


func test_an_old_file_is_upgraded_by_its_button_and_by_an_edit():
	var old := '// Mine.\n(moves: [(id: "jab", damage: 5)])\n'
	await open(old)
	await press(part("%FileBar/%Contents/%Upgrade"))
	expect(text().begins_with("// Mine.") and "format: 2" in text(), text())
	expect(not part("%FileBar/%Contents/%Upgrade").visible)
	await shortcut(KEY_Z)
	expect_eq(text(), old)
	plugin.shelf.current.set_value("moves", "jab", "damage", 6)
	expect_has(text(), "format: 2")


func test_packs_are_left_out_and_brought_back():
	await open("(format: 2)")
	var menu: PopupMenu = part("%FileBar/%Contents/%Packs").get_popup()
	var table: Tree = (await page("Combos")).get_node("%Table")
	menu.index_pressed.emit(menu.item_count - 1)
	await settle()
	expect_eq(table.get_root().get_child_count(), 0)
	for each in part("%Pages").get_children():
		await page(each.name)
	await page("Combos")
	menu.index_pressed.emit(plugin.shelf.current.document.packs().keys().find("combos"))
	await settle()
	expect_eq(table.get_root().get_child_count(), 60)


func test_a_stat_is_declared_and_then_offered_as_a_cost():
	await open('(format: 2, packs: [], moves: [(id: "smite")])')
	var file: RefCounted = plugin.shelf.current
	file.change("Add", "stats", "", func(): return file.document.add_entry("stats", "rage"))
	await settle()
	expect(part("%Pages/Stats").visible)
	file.reshape("moves", "smite", "costs", "add")
	await settle()
	expect_eq(part("%Pages/Moves/%Form").find_row("costs/0/0").get_node("%Choice").text, "rage")
	await wait_while(part("%Findings").is_checking)
	expect_has(part("%Findings/%Summary").text, "no errors")


func test_an_inherited_field_can_be_unset():
	await open("(format: 2)")
	var file: RefCounted = plugin.shelf.current
	file.set_value("combos", "rising_strike", "effect", null)
	expect_has(text(), "effect: None")
	file.set_value("combos", "cross_cut", "clip", "spin")
	file.set_value("combos", "cross_cut", "clip", null)
	expect("clip" not in text(), text())


func test_a_table_is_imported_and_a_bad_one_changes_nothing():
	await open("(format: 2, // Mine.\n)")
	var table := "Style,Combo,Tier,Level,Keys,Finisher,Power,Effect\n"
	table += "Sword,MINE,Basic,1,J J H,heavy,%s,-"
	part("%FileBar/%Contents").import_table(write_file("bad.csv", table % "lots"))
	expect_has(part("%Notice").text, "bad.csv:2:7")
	expect_eq(text(), "(format: 2, // Mine.\n)")
	part("%FileBar/%Contents").import_table(write_file("good.csv", table % "1.5"))
	expect("// Mine." in text() and '"J J H"' in text(), text())


func test_the_simulator_says_what_it_does_not_run():
	await open('(format: 2, packs: [], effects: [(id: "hex", parts: [Script("curse")])])')
	var simulator := await page("Simulator")
	await press(simulator.get_node("%Run"))
	await wait_while(func(): return simulator.report.is_empty())
	expect_has(simulator.get_node("%Caveats").text, "`curse`")
