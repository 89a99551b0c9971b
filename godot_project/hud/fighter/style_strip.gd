extends HudPart
## The styles side by side, with the one in hand lit.

const TILE := preload("res://hud/fighter/style_tile.tscn")

@export var forms: FormCards


func _begin() -> void:
	for old: Node in get_children():
		old.free()
	for style: StringName in [] if book == null else book.get_styles():
		var tile: StyleTile = TILE.instantiate()
		tile.style = style
		tile.name = style.to_pascal_case()
		add_child(tile)


func _update(_delta: float) -> void:
	var urged := &"" if forms == null else forms.get_next_counter()
	for tile: StyleTile in get_children():
		tile.refresh(book, tile.style == fighter.style, tile.style == urged)
