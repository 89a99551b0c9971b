extends Container
## Above the combos: the moves that a style's weapons have on inputs of their own.

const TILE := preload("res://addons/riposte_hud/book/input_tile.tscn")
const WHEN: Dictionary[StringName, String] = {
	&"ground": "On the ground",
	&"air": "In the air",
	&"running": "Running",
	&"after_dodge": "After a dodge",
	&"after_parry": "After a parry",
}


func show_style(book: ComboBook, style: StringName, is_side_on: bool) -> void:
	for old: Node in get_children():
		old.free()
	var weapons := book.get_weapons(style)
	var owners: Dictionary[Dictionary, Array] = {}
	for weapon: StringName in weapons:
		for input: Dictionary in book.get_inputs(weapon):
			if is_side_on or not input.side_on:
				owners.get_or_add(input, []).append(tr(weapon.capitalize()))
	for input: Dictionary in owners:
		var notes := [] if owners[input].size() == weapons.size() else owners[input]
		if input.when in WHEN:
			notes.append(tr(WHEN[input.when]))
		var tile := TILE.instantiate()
		add_child(tile)
		tile.get_node(^"%Name").text = input.name if input.name else input.move.capitalize()
		tile.get_node(^"%Keys").show_steps(input.steps)
		tile.get_node(^"%When").text = ", ".join(notes)
		tile.get_node(^"%When").visible = not notes.is_empty()
	visible = not owners.is_empty()
