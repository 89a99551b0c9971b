extends AdventurePart
## The weapon, the secondary and the quick item, each with what is left of it.

var item: StringName:
	set(value):
		item = value
		if adventure:
			_refresh()


func _refresh() -> void:
	var weapon := adventure.get_temporary_weapon()
	if weapon:
		%Weapon.show_entry(weapon, str(weapon.left))
	else:
		%Weapon.show_entry(_equipped(&"weapon"))
	var secondary := _equipped(&"secondary")
	var has_ammo: bool = secondary and secondary.ammo
	%Secondary.show_entry(secondary, str(secondary.ammo_count) if has_ammo else "")
	%Secondary.dim(has_ammo and secondary.ammo_count == 0)
	var quick := adventure.get_item(item) if item else {}
	%Item.show_entry(quick, str(quick.count) if quick else "")


func _equipped(slot: StringName) -> Dictionary:
	var ids := adventure.get_equipped(slot)
	return adventure.get_item(ids[0]) if ids else {}
