class_name WildsWriting
extends BattleProp
## A sign, or a page of lore, which the journal then keeps.

## An objective of the kind Lore, which waits for a flag of its own id. Empty for a sign.
@export var lore: StringName
@export var title := ""
@export_multiline var text := ""

@onready var _wilds := Wilds.of(self)


func _ready() -> void:
	activated.connect(_read)
	if lore:
		_wilds.adventure.loaded.connect(_show_if_read)


func _read() -> void:
	if lore.is_empty():
		_wilds.screens.read(title, text)
		return
	var page := _wilds.adventure.get_objective(lore)
	_wilds.adventure.report(lore)
	_wilds.screens.read(page.name, page.text)
	_show_if_read()


func _show_if_read() -> void:
	get_parent().set_on(_wilds.adventure.has_flag(lore))
