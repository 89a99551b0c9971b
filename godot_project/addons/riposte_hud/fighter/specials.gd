extends HudPart
## Special points, and the specials that they buy.

const UNAFFORDABLE_ALPHA := 0.5

var _specials: Array = []


func _begin() -> void:
	listen(fighter.weapon_changed, _refresh.unbind(1))
	listen_for_jumps(_refresh)
	_refresh()


func _update(_delta: float) -> void:
	var points := fighter.special_points
	%Points.show_points(points, fighter.max_special_points)
	for index: int in _specials.size():
		var affordable: bool = points >= _specials[index].cost
		%Slots.get_child(index).modulate.a = 1.0 if affordable else UNAFFORDABLE_ALPHA


func _refresh() -> void:
	var all := fighter.get_specials()
	_specials = all.filter(
		func(special: Dictionary) -> bool: return special.cost <= fighter.max_special_points
	)
	visible = not _specials.is_empty()
	%Points.visible = _specials.any(func(special: Dictionary) -> bool: return special.cost > 0.0)
	while %Slots.get_child_count() < _specials.size():
		%Slots.add_child(%Slots.get_child(0).duplicate())
	for slot: Control in %Slots.get_children():
		slot.visible = slot.get_index() < _specials.size()
		if slot.visible:
			var special: Dictionary = _specials[slot.get_index()]
			slot.get_node(^"Key").action = HudKeys.special_action(all.find(special))
			slot.get_node(^"Name").text = (
				special.name if special.name else special.move.capitalize()
			)
			slot.get_node(^"Cost").show_points(special.cost, special.cost)
