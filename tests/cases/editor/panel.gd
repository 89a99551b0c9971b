@tool
extends "res://harness/panel_case.gd"

const FILE := """// Tuned by feel.
(
    format: 2, replaces: ["combos"],
    moves: [
        (id: "jab", windup: 0.20, damage: 5 /* weak */), // the opener
    ],
    combos: [
        (id: "one_two", name: "ONE TWO", style: "sword", keys: "L H", finisher: "jab"),
    ],
)
"""


func _init() -> void:
	timeout_seconds = 180


func test_an_edit_is_undone_redone_and_saved():
	var path := await open(FILE)
	var row := await _jab_row("damage")
	row.get_node("%Number").value = 8
	await settle()
	var edited := FILE.replace("damage: 5", "damage: 8")
	expect_eq(text(), edited)
	expect_has(part("%FileBar/%Files").text, "(*)")
	expect_has(plugin._get_unsaved_status(""), path)
	await shortcut(KEY_Z)
	expect_eq(text(), FILE)
	expect_eq(row.get_node("%Number").value, 5.0)
	expect(part("%FileBar/%Save").disabled, "nothing to save after undoing")
	await shortcut(KEY_Z, true)
	expect_eq(FileAccess.get_file_as_string(path), FILE)
	await shortcut(KEY_S)
	expect_eq(FileAccess.get_file_as_string(path), edited)
	expect(path not in plugin._get_unsaved_status(""))


func test_saving_keeps_utf16_and_windows_line_endings():
	var encode := func(plain: String) -> PackedByteArray:
		return PackedByteArray([255, 254]) + plain.replace("\n", "\r\n").to_utf16_buffer()
	var path := await open(encode.call(FILE))
	var code: CodeEdit = (await page("Text")).get_node("%Code")
	code.set_line(0, "// Réglé.")
	await shortcut(KEY_S)
	expect_eq(
		FileAccess.get_file_as_bytes(path), encode.call(FILE.replace("Tuned by feel", "Réglé"))
	)


func test_a_default_is_shown_set_and_reset():
	await open(FILE)
	var row := await _jab_row("recovery")
	expect_near(row.get_node("%Number").value, 0.3)
	# What a click on the number emits before anything is typed.
	row.get_node("%Number").grabbed.emit()
	row.get_node("%Number").value_focus_entered.emit()
	row.get_node("%Number").value = 0.45
	await settle()
	expect_has(text(), "damage: 5, recovery: 0.45 /* weak */")
	await press(row.get_node("%Reset"))
	expect_eq(text(), FILE)


func test_dragging_a_handle_is_one_step():
	await open(FILE)
	await _jab_row("windup")
	var timeline: Control = part("%Pages/Moves/%Timeline")
	timeline.size.x = 600
	var from: Vector2 = timeline.handle_position("windup")
	var tenth: Vector2 = timeline.handle_position("active") - from
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.position = from
	button.pressed = true
	timeline._gui_input(button)
	for share: float in [0.5, 1.0, 1.5]:
		var motion := InputEventMouseMotion.new()
		motion.position = from + tenth * share
		timeline._gui_input(motion)
	button.pressed = false
	timeline._gui_input(button)
	expect_eq(text(), FILE.replace("0.20", "0.35"))
	await shortcut(KEY_Z)
	expect_eq(text(), FILE)


func test_a_pattern_is_tapped_in():
	await open(FILE)
	var pad: Control = (await page("Combos")).get_node("%KeyPad")
	for button: String in ["%Clear", "%Keys/D", "%Keys/L", "%Keys/G", "%Back"]:
		await press(pad.get_node(button))
	await press(pad.get_node("%Steps").get_child(1))
	expect_eq(text(), FILE.replace("L H", "D L*"))


func test_a_node_leads_to_its_file_and_reads_what_was_saved():
	var path := await open(FILE)
	await open("()")
	var book: ComboBook = own(ComboBook.new())
	book.catalog_path = path
	EditorInterface.inspect_object(book)
	await settle()
	await press(EditorInterface.get_inspector().find_child("Link", true, false))
	expect_eq(plugin.shelf.current.path, path)
	EditorInterface.inspect_object(null)
	await press((await page("Combos")).get_node("%KeyPad/%Keys/H"))
	await save()
	var reader: ComboBook = own(ComboBook.new())
	reader.catalog_path = path
	expect_eq(reader.get_combo(&"one_two").keys, "L H H")


func test_entries_are_added_duplicated_and_removed():
	await open(FILE)
	var bar: Control = (await page("Combos")).get_node("%EntryBar")
	await press(bar.get_node("%Duplicate"))
	await press(bar.get_node("%Add"))
	var ids: Array = plugin.shelf.current.document.entries("combos").map(func(it): return it.id)
	expect_eq(ids, ["one_two", "one_two_2", "new_combo"])
	await press(bar.get_node("%Remove"))
	await press(bar.get_node("%Remove"))
	expect_eq(text(), FILE)


func test_an_id_that_is_taken_is_refused_and_a_free_one_is_followed():
	await open(FILE)
	var field: LineEdit = (await _jab_row("id")).get_node("%Text")
	for id: String in ["heavy", "poke"]:
		expect_eq(field.text, "jab")
		field.text = id
		field.text_submitted.emit(id)
		await settle()
		expect_eq(part("%Notice").visible, id == "heavy")
	expect_eq(text(), FILE.replace("jab", "poke"))


func test_a_change_on_disk_is_loaded_unless_there_are_edits():
	var path := await open(FILE)
	await _write_behind(path, FILE + "// theirs")
	expect_eq(text(), FILE + "// theirs")
	(await _jab_row("damage")).get_node("%Number").value = 8
	await _write_behind(path, FILE)
	expect(part("%Conflict").visible)
	await save()
	expect_eq(FileAccess.get_file_as_string(path), FILE, "theirs is not written over")
	expect_error("Your edits are in")
	plugin._save_external_data()
	expect_has(FileAccess.get_file_as_string(path + ".unsaved"), "damage: 8")
	await press(part("%TakeTheirs"))
	expect_eq(text(), FILE)
	await shortcut(KEY_Z)
	await save()
	expect_has(FileAccess.get_file_as_string(path), "damage: 8")


func test_a_new_file_never_takes_the_place_of_another():
	var path := await open(FILE)
	expect(not plugin.shelf.create(path, true))
	await settle()
	expect(part("%Notice").visible)
	expect_eq(FileAccess.get_file_as_string(path), FILE)


func test_a_rescue_keeps_an_earlier_one():
	var path := await open(FILE)
	write(path + ".unsaved", "yesterday's")
	var damage: Node = (await _jab_row("damage")).get_node("%Number")
	damage.value = 8
	await _write_behind(path, FILE + "// theirs")
	for _time: int in 2:
		expect_error("Your edits are in")
		plugin._save_external_data()
	expect_eq(FileAccess.get_file_as_string(path + ".unsaved"), "yesterday's")
	expect_has(FileAccess.get_file_as_string(path + ".2.unsaved"), "damage: 8")
	expect(not FileAccess.file_exists(path + ".3.unsaved"), "the same edits have one copy")
	await press(part("%TakeTheirs"))


func test_a_finding_leads_to_its_entry():
	await open(FILE.replace("0.20", "0.20, hits: 0"))
	await page("Combos")
	await wait_while(part("%Findings").is_checking)
	var first: TreeItem = part("%Findings/%List").get_root().get_child(0)
	expect_has(first.get_text(0), "Line 5")
	first.select(0)
	await settle()
	expect(part("%Pages/Moves").visible)
	expect_eq(part("%Pages/Moves/%Form").find_row("id").get_node("%Text").text, "jab")


func test_a_file_that_is_not_ron_is_mended_as_text():
	await open(FILE.replace("],", ""))
	expect(part("%Text").visible and part("%Tabs/Combos").disabled)
	expect(part("%Tabs/%Subject").disabled)
	part("%Text/%Code").text = FILE
	part("%Text").finish_typing()
	await settle()
	await page("Combos")
	expect_eq(text(), FILE)


func test_the_simulator_answers_to_the_timing_error():
	await open(FILE.replace("L H", "L L* L* H*"))
	var simulator := await page("Simulator")
	simulator.get_node("%Style").select(1)
	var made := []
	for error: int in [0, 200]:
		simulator.get_node("%Error").value = error
		simulator.get_node("%Pause").stop()
		await press(simulator.get_node("%Run"))
		await wait_while(simulator.is_processing)
		made.append(simulator.get_node("%Figures/%Table").get_root().get_child(0).get_text(3))
	expect_eq(made[0], "100%")
	expect_lt(made[1].to_int(), 60)


func test_a_copy_of_the_built_in_data_opens_clean_on_every_page():
	expect(plugin.shelf.create("res://copy_%d.ron" % randi(), true))
	await settle()
	for each in part("%Pages").get_children():
		await page(each.name)
	await wait_while(part("%Findings").is_checking)
	expect_has(part("%Findings/%Summary").text, "no errors")
	expect_eq(part("%Pages/Combos/%Table").get_root().get_child_count(), 60)
	expect(not plugin.shelf.current.is_unsaved(), "looking changes nothing")


func _jab_row(field: String) -> Control:
	var moves := await page("Moves")
	var list: ItemList = moves.get_node("%List")
	list.item_selected.emit(list.item_count - 1)
	return moves.get_node("%Form").find_row(field)


func _write_behind(path: String, contents: String) -> void:
	write(path, contents)
	plugin.notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	await settle()


func test_every_section_has_a_page():
	await open("()")
	var shown := part("%Pages").get_children().map(func(it): return it.get("section"))
	var sections: Dictionary = plugin.shelf.current.document.sections()
	expect_has(sections, "objectives")
	for section in sections:
		expect(section == "combos" or section in shown, section)


func _tabs_on_show() -> Array:
	var tabs := part("%Tabs").get_children().filter(func(it): return it is Button and it.visible)
	return tabs.map(func(it): return it.text)


func test_the_tabs_show_one_subject_in_one_row():
	await open("()")
	var all := {}
	for index in part("%Tabs/%Subject").item_count:
		await pick_subject(index)
		var shown := part("%Tabs").get_children().filter(func(it): return it.visible)
		var width: float = shown.reduce(func(sum, it): return sum + it.get_minimum_size().x, 0.0)
		expect_lt(width / EditorInterface.get_editor_scale(), 900.0)
		expect_eq(_tabs_on_show().slice(-3), ["Tuning", "Text", "Simulator"])
		for title in _tabs_on_show():
			all[title] = true
	expect_eq(all.size(), part("%Pages").get_child_count())
	for titles in part("%Tabs").SUBJECTS.values():
		expect(all.has_all(titles), "%s are pages" % [titles])

	panel.reveal({section = "hazards", id = "spikes"})
	expect_eq(part("%Tabs/%Subject").text, "Places")
	await page("Text")
	expect_has(_tabs_on_show(), "Hazards")
	await pick_subject(0)
	await pick_subject(2)
	expect(part("%Pages/Hazards").visible and part("%Tabs/Hazards").button_pressed)


func test_an_objective_is_added_and_edited_and_a_finding_leads_to_a_recipe():
	await open('(recipes: [(id: "stew", makes: "stwe")])')
	var objectives := await page("Objectives")
	await press(objectives.get_node("%EntryBar/%Add"))
	var rows := objectives.get_node("%Form").find_children("*", "VBoxContainer", true, false)
	var kind: Control = rows.filter(func(it): return it.get("path") == "kind")[0]
	var choice: OptionButton = kind.get_node("%Choice")
	choice.select(2)
	choice.item_selected.emit(2)
	await settle()
	expect_has(text(), 'id: "new_objective"')
	expect_has(text(), "kind: Challenge")
	await press((await page("Skill Trees")).get_node("%EntryBar/%Add"))
	expect_has(text(), 'id: "new_skill_tree"')
	panel.reveal({section = "recipes", id = "stew", path = "makes"})
	await settle()
	expect(part("%Pages/Recipes").visible)
