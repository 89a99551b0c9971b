extends Node
## Keeps to two cards on the screen, of forms and of advice together. A form's come first.

const MOST := 2


func _process(_delta: float) -> void:
	var shown := 0
	for group: StringName in [&"form_cards", &"prompt_cards"]:
		for card: Control in get_tree().get_nodes_in_group(group):
			# The HUD may have put a form's card out of sight for want of room.
			var is_form := card is FormCard
			if card.is_visible_in_tree() and (card.visibility_layer != 0 or not is_form):
				shown += 1
				# Unlike hiding it, this leaves whoever presented it in charge.
				card.set_visibility_layer_bit(0, shown <= MOST)
