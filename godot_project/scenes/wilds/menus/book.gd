@tool
extends ComboBookScreen
## The combo book, with pages only for the styles that have combos here.


func _ready() -> void:
	super()
	if not Engine.is_editor_hint():
		%Tabs.child_entered_tree.connect(_on_tab_added)


# Its key is remapped with the fights', so a deed of the wilds may have the same one, and wins.
func _unhandled_input(event: InputEvent) -> void:
	if not Bindings.GROUPS["Wilds"].any(event.is_action):
		super(event)


func turn_page(by: int) -> void:
	var styles := _get_styles()
	show_style(styles[wrapi(styles.find(style) + by, 0, styles.size())])


func _get_styles() -> Array:
	return book.get_styles().filter(
		func(id: StringName) -> bool: return not book.get_combo_ids(id).is_empty()
	)


func _on_tab_added(tab: Control) -> void:
	tab.visible = _get_styles().any(
		func(id: StringName) -> bool: return tab.name == id.to_pascal_case()
	)
