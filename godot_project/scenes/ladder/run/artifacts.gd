class_name LadderArtifacts
extends BattleAdventure
## One player's artifacts. Its `book` is a blank one, which keeps them out of the player's save.


func wear(ids: PackedStringArray) -> void:
	for id: String in ids:
		add_item(id)


## Adds a small picture of each that is worn.
func show_in(row: Container) -> void:
	for item: Dictionary in get_items(&"artifact"):
		var picture := TextureRect.new()
		picture.texture = WildsIcons.of(item.icon)
		picture.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		picture.custom_minimum_size = Vector2(24, 24)
		picture.tooltip_text = "%s\n%s" % [tr(item.name), tr(item.text)]
		row.add_child(picture)
