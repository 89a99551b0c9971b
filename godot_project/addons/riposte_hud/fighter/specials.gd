extends HudPart
## Special points, and the specials that they buy.

const UNAFFORDABLE_ALPHA := 0.5

var _specials: Array = []

@onready var _slots := %Slots.get_children()


func _begin() -> void:
	listen(fighter.weapon_changed, _refresh.unbind(1))
	_refresh()


func _update(_delta: float) -> void:
	var points := fighter.special_points
	%Points.show_points(points, fighter.max_special_points)
	for index: int in _specials.size():
		var affordable: bool = points >= _specials[index].cost
		_slots[index].modulate.a = 1.0 if affordable else UNAFFORDABLE_ALPHA


func _refresh() -> void:
	_specials = fighter.get_specials().slice(0, _slots.size())
	visible = not _specials.is_empty()
	for index: int in _slots.size():
		var slot: Control = _slots[index]
		slot.visible = index < _specials.size()
		if slot.visible:
			slot.get_node(^"Name").text = _specials[index].name
			slot.get_node(^"Cost").show_points(_specials[index].cost, _specials[index].cost)
