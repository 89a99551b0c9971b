extends Button
## One entry of a list.

var entry: Dictionary


func show_entry(
	shown: Dictionary, icon: StringName, words: String, amount: String, color: StringName
) -> void:
	entry = shown
	$Line.show_line(icon, words, amount, color)
	$Line/Icon.modulate.a = 0.5 if color == &"muted" else 1.0
