extends MenuScreen
## Lets the player choose the style whose master combos they can learn, and puts it in their hand.

const CARD := preload("res://menus/specialty/specialty_card.tscn")

var book: ComboBook


func open() -> void:
	for old: Node in %Cards.get_children():
		old.free()
	first_focus = null
	for style: StringName in book.get_styles():
		var card: SpecialtyCard = CARD.instantiate()
		%Cards.add_child(card)
		card.show_style(book, style)
		card.pressed.connect(_choose.bind(style))
		if first_focus == null or style == book.specialty:
			first_focus = card
	super()


func _choose(style: StringName) -> void:
	book.specialty = style
	book.style = style
	Progress.save()
	close()
