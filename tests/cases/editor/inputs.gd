@tool
extends "res://harness/panel_case.gd"
## Keys, directions, motions and windows in the panel.

const FILE := """(
    format: 2, replaces: ["combos"],
    keys: [(id: "K", name: "Kick", action: "kick")],
    moves: [
        (id: "zip", kind: Dodge, windows: [(is: Invulnerable, to: 0.9), (is: Armored, from: 0.1)]),
    ],
    combos: [(id: "one_two", name: "ONE TWO", style: "sword", keys: "L H", finisher: "heavy")],
)
"""

var pad: Control


func _init() -> void:
	timeout_seconds = 180


func open_pad(keys := "L H"):
	await open(FILE.replace("L H", keys))
	pad = (await page("Combos")).get_node("%KeyPad")


func tap(letter: String, with := []):
	for title in with:
		pad.get_node("%StepForm").find_child(title).button_pressed = true
	await press(pad.get_node("%Keys/" + letter))


func pick_motion(digits: String):
	var form := pad.get_node("%StepForm")
	form.get_node("%Motion").get_popup().index_pressed.emit(form.MOTIONS.values().find(digits))


func offered() -> Array:
	return pad.get_node("%Keys").get_children().map(func(it): return it.text)


func field(on: Control, path: String, control: String) -> Control:
	return on.get_node("%Form").find_row(path).get_node(control)


func choose(choice: OptionButton, title: String):
	var index := range(choice.item_count).map(choice.get_item_text).find(title)
	if expect(index >= 0, title):
		choice.get_popup().index_pressed.emit(index)
	await settle()


func type_in(line: LineEdit, words: String):
	line.text = words
	line.text_submitted.emit(words)
	await settle()


func entry(title: String, section: String, id: String) -> Control:
	panel.reveal({section = section, id = id})
	return await page(title)


func has_no_errors():
	await wait_while(part("%Findings").is_checking)
	expect_has(part("%Findings/%Summary").text.to_lower(), "no errors", text())


func test_the_pad_offers_the_files_keys():
	await open_pad()
	expect_eq(offered(), ["Light attack", "Heavy attack", "Dodge", "Jump", "Guard", "Kick"])
	await open(FILE.replace('["combos"]', '["combos", "keys"]').replace("L H", "K K"))
	expect_eq(offered(), ["Kick"])


func test_directions_motions_holds_and_two_keys_are_tapped_in():
	await open_pad()
	await press(pad.get_node("%Clear"))
	await tap("K", ["Up", "Forward", "Down"])
	pick_motion("236")
	await tap("L")
	await tap("L")
	await press(pad.get_node("%Steps").get_child(2))
	await tap("K", ["Together"])
	expect(pad.get_node("%StepForm/%Together").disabled, "three keys are too many")
	pick_motion("[4]6")
	await tap("H")
	await tap("H", ["Hold"])
	await tap("K", ["Hold", "Release"])
	expect_eq(text(), FILE.replace("L H", "down+forward+K 236L L+K* [4]6H [H] ]K["))
	await has_no_errors()


func test_a_typed_pattern_keeps_its_steps_when_one_is_starred():
	await open_pad("back+H 623L L+H [H]")
	await press(pad.get_node("%Steps").get_child(1))
	await press(pad.get_node("%Back"))
	expect_eq(text(), FILE.replace("L H", "back+H 623L* L+H"))


func test_a_key_is_added_edited_and_renamed():
	await open_pad("L K")
	var keys := await entry("Keys", "keys", "K")
	await choose(field(keys, "acts_as", "%Choice"), "Heavy")
	await choose(field(keys, "move", "%Choice"), "zip")
	expect_has(text(), 'action: "kick", acts_as: Heavy, move: "zip"')
	await type_in(field(keys, "id", "%Text"), "P")
	expect_has(text(), 'keys: "L P"')
	await press(keys.get_node("%EntryBar/%Add"))
	await type_in(field(keys, "action", "%Text"), "throw")
	await page("Combos")
	expect_eq(offered().size(), 7)
	await has_no_errors()


func test_a_weapon_gains_an_input():
	await open(FILE)
	var weapons := await entry("Weapons", "weapons", "sword")
	await press(field(weapons, "inputs", "%Add"))
	await settle()
	var last := "inputs/%d/" % (plugin.shelf.current.document.values("weapons", "sword").inputs - 1)
	await type_in(field(weapons, last + "input", "%Text"), "236K")
	await choose(field(weapons, last + "when", "%Choice"), "Air")
	await choose(field(weapons, last + "move", "%Choice"), "zip")
	for written in ['input: "236K"', "when: Air", 'move: "zip"']:
		expect_has(text(), written)
	await has_no_errors()


func test_the_timeline_shows_windows_as_they_are_edited():
	await open(FILE)
	var moves := await entry("Moves", "moves", "zip")
	var timeline: Control = moves.get_node("%Timeline")
	expect_eq(
		timeline.windows.map(func(it): return [it.title, it.from, it.get("to")]),
		[["Invulnerable", 0.0, 0.9], ["Armored", 0.1, null]]
	)
	var height := timeline.custom_minimum_size.y
	await press(field(moves, "windows", "%Add"))
	expect_eq(timeline.windows.size(), 3)
	expect_gt(timeline.custom_minimum_size.y, height)
	field(moves, "pitch", "%Number").value = -90
	await settle()
	expect_has(text(), "pitch: -90")


func test_the_simulator_runs_again_side_on():
	await open(FILE)
	var simulator := await page("Simulator")
	simulator.get_node("%Style").select(1)
	await press(simulator.get_node("%Run"))
	await wait_while(simulator.is_processing)
	var from_above: Dictionary = simulator.report
	simulator.get_node("%SideOn").button_pressed = true
	await wait_while(func(): return not simulator.get_node("%Pause").is_stopped())
	await wait_while(simulator.is_processing)
	expect(simulator.report and simulator.report != from_above)
	simulator.get_node("%SideOn").set_pressed_no_signal(false)
