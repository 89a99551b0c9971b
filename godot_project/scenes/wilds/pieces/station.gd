class_name WildsStation
extends BattleProp
## An anvil or a stall. Its recipes can be made for as long as it is the prop in reach.

@export var station: StringName

@onready var _wilds := Wilds.of(self)


func _ready() -> void:
	focus_changed.connect(_on_focus_changed)
	activated.connect(_wilds.screens.open.bind(&"crafting"))


func _on_focus_changed(focused: bool) -> void:
	if focused:
		_wilds.adventure.station = station
	elif _wilds.adventure.station == station:
		_wilds.adventure.station = &""
