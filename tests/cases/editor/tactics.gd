@tool
extends "res://harness/panel_case.gd"


func _init() -> void:
	timeout_seconds = 180


func _set_number(title: String, section: String, id: String, path: String, value: float):
	panel.reveal({section = section, id = id, path = path})
	await settle()
	var form := part("%Pages").get_node(title).get_node("%Form")
	expect(form.is_visible_in_tree(), title)
	var rows := form.find_children("*", "VBoxContainer", true, false)
	rows.filter(func(it): return it.get("path") == path)[0].get_node("%Number").value = value
	await settle()


func test_the_built_in_tactics_are_edited_on_their_pages():
	var path := await open("()")
	await _set_number("Builds", "builds", "ranger", "modifiers/0/times", 5)
	await _set_number("Actions", "actions", "rally", "cost", 12)
	await _set_number("Attack Flags", "attack_flags", "homing", "dodge", 0.5)
	await _set_number("Defences", "defences", "counter", "outcomes/0/returns", 2)
	await save()
	for edit in ["times: 5", "cost: 12", "dodge: 0.5", "returns: 2"]:
		expect_has(FileAccess.get_file_as_string(path), edit)
	var book: ComboBook = own(ComboBook.new())
	book.catalog_path = path
	expect_eq(book.get_errors(), [])
