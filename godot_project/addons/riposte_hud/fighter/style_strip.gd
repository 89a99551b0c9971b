extends HudPart
## The styles that the player can take up, side by side, with the one in hand lit.

const TILE := preload("res://addons/riposte_hud/fighter/style_tile.tscn")

## The style that answers the soonest of these cards is marked.
@export var forms: FormCards
## Smaller tiles, with no level.
@export var compact := false
## Only the style in hand, and the one that answers a form, with no prompts.
@export var only_in_hand := false

var _held: Array[StringName] = []
## What the tiles were last drawn from, but for the book.
var _drawn := []


func _begin() -> void:
	for old: Node in get_children():
		old.free()
	_held.clear()
	refresh()
	add_to_group(InputPrompts.GROUP)
	if book != null:
		listen(book.style_changed, refresh.unbind(1))
		listen_for_jumps(refresh)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_THEME_CHANGED, NOTIFICATION_TRANSLATION_CHANGED]:
		refresh()


func refresh() -> void:
	_drawn = []


func _update(_delta: float) -> void:
	var urged := forms.get_next_counter() if is_instance_valid(forms) else &""
	var state := [urged, compact, only_in_hand, shown_styles.hash()]
	if state == _drawn or not is_instance_valid(book):
		return
	_drawn = state
	if book.style not in _held:
		_held.append(book.style)
	_match_tiles(book.get_styles())
	var controls := HudControls.of(self)
	for tile: StyleTile in get_children():
		var style := tile.style
		var has_key := controls.has_action(HudKeys.style_action(style))
		tile.visible = has_key or style in _held or style in shown_styles or style == urged
		if only_in_hand:
			tile.visible = style == book.style or style == urged
		tile.refresh(book, style == book.style, style == urged, compact)
		tile.show_key(not only_in_hand and not controls.uses_touch())


func _match_tiles(styles: Array[StringName]) -> void:
	if get_children().map(func(tile: StyleTile) -> StringName: return tile.style) == styles:
		return
	for old: Node in get_children():
		old.free()
	for style: StringName in styles:
		var tile: StyleTile = TILE.instantiate()
		tile.style = style
		tile.name = style.to_pascal_case()
		add_child(tile)
