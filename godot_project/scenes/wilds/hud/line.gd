class_name WildsLine
extends HBoxContainer
## An icon, some words and an amount, any of which may be missing.

const SCENE := "res://scenes/wilds/hud/line.tscn"


## Shows `count` children of the list, adding more of the scene as needed, and returns them.
static func fill(list: Node, count: int, scene: PackedScene = null) -> Array[Node]:
	while list.get_child_count() < count:
		list.add_child((scene if scene else load(SCENE)).instantiate())
	for child in list.get_children():
		child.visible = child.get_index() < count
	return list.get_children().slice(0, count)


## Fills the list with each currency, and then experience.
static func show_purse(list: Node, adventure: BattleAdventure) -> void:
	var money := adventure.get_all_items(&"currency")
	var lines := fill(list, money.size() + 1)
	for index in money.size():
		lines[index].show_line(money[index].icon, "", str(money[index].count), &"gold")
	lines[-1].show_line(&"experience", "", str(adventure.get_experience()), &"cool")


## The words are already translated. `color` is one of the theme's palette.
func show_line(icon: StringName, words: String, amount := "", color := &"cream") -> void:
	$Icon.visible = not icon.is_empty()
	$Icon.texture = WildsIcons.of(icon) if icon else null
	$Words.text = words
	$Amount.text = amount
	for label: Label in [$Words, $Amount]:
		label.visible = not label.text.is_empty()
		label.add_theme_color_override(&"font_color", get_theme_color(color, &"Palette"))
