extends HudPart
## The styles side by side, with the one in hand lit.

const TILE := preload("res://addons/riposte_hud/fighter/style_tile.tscn")

@export var forms: FormCards

var _urged := &""
var _is_stale := true


func _begin() -> void:
	for old: Node in get_children():
		old.free()
	for style: StringName in [] if book == null else book.get_styles():
		var tile: StyleTile = TILE.instantiate()
		tile.style = style
		tile.name = style.to_pascal_case()
		add_child(tile)
	_is_stale = true
	if book != null:
		listen(book.progress_changed, _mark_stale)
		listen(book.style_changed, _mark_stale.unbind(1))


func _mark_stale() -> void:
	_is_stale = true


func _update(_delta: float) -> void:
	var urged := &"" if forms == null else forms.get_next_counter()
	if _is_stale or urged != _urged:
		_is_stale = false
		_urged = urged
		for tile: StyleTile in get_children():
			tile.refresh(book, tile.style == book.style, tile.style == urged)
