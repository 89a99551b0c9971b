class_name WildsSlot
extends Button
## A square that holds an item or a skill: its icon, a count, and a mark when it is in use.

## As the adventure describes it. Empty for an empty square.
var entry: Dictionary


func show_entry(shown: Dictionary, count := "", marked := false) -> void:
	entry = shown
	$Icon.texture = WildsIcons.of(entry.icon) if entry else null
	$Count.text = count
	$Mark.visible = marked
	dim(false)


func dim(dimmed: bool) -> void:
	$Icon.modulate = Color(0.55, 0.5, 0.5, 0.6) if dimmed else Color.WHITE


## Leaves only the shape of something that is yet to be found.
func veil() -> void:
	$Icon.modulate = Color(0, 0, 0, 0.55)
