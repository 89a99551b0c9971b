extends HudPart
## Health, stamina and mana, and then the data's own pools.

## The name, the bar and the amount of each stat that has been added.
var _rows: Dictionary[StringName, Array] = {}


func _begin() -> void:
	var declared := fighter.get_declared_stats().map(
		func(stat: Dictionary) -> StringName: return stat.id
	)
	for id: StringName in shown_stats:
		if id not in declared:
			push_warning('FightHud.shown_stats: "%s" is not in the `stats` of the data.' % id)


func _update(delta: float) -> void:
	%HealthGauge.show_health(fighter, delta)
	%HealthAmount.text = str(ceili(fighter.health))
	_show_pool(%Stamina, %StaminaAmount, fighter.stamina, fighter.max_stamina)
	_show_pool(%Mana, %ManaAmount, fighter.mana, fighter.max_mana)
	_show_stats()


func _show_pool(bar: ProgressBar, label: Label, amount: float, most: float) -> void:
	bar.value = amount / most if most > 0.0 else 0.0
	label.text = str(floori(amount))


## The data may be changed at any time, so the rows follow it.
func _show_stats() -> void:
	var stats := fighter.get_declared_stats().filter(
		func(stat: Dictionary) -> bool: return stat.pool or stat.id in shown_stats
	)
	for id: StringName in _rows.keys():
		if not stats.any(func(stat: Dictionary) -> bool: return stat.id == id):
			for cell: Control in _rows[id]:
				cell.free()
			_rows.erase(id)
	for stat: Dictionary in stats:
		if stat.id not in _rows:
			_rows[stat.id] = _add_row(stat.id)
		var row := _rows[stat.id]
		row[0].text = tr(stat.name).to_upper()
		_show_pool(row[1], row[2], stat.value, stat.max)
		# A stat with no maximum is only a number.
		row[1].modulate.a = 0.0 if is_inf(stat.max) else 1.0
		var fill := (row[1] as ProgressBar).get_theme_stylebox(&"fill") as StyleBoxFlat
		if fill and fill.bg_color != stat.color:
			fill.bg_color = stat.color
			fill.border_color = stat.color.lightened(0.4)


## A copy of mana's row, so that restyling that one restyles them all.
func _add_row(id: StringName) -> Array[Control]:
	var row: Array[Control] = []
	for model: Control in [$Pools/ManaName, %Mana, %ManaAmount]:
		var cell: Control = model.duplicate()
		cell.unique_name_in_owner = false
		cell.name = model.name.replace("Mana", id.to_pascal_case())
		cell.show()
		$Pools.add_child(cell)
		row.append(cell)
	row[1].add_theme_stylebox_override(&"fill", %Mana.get_theme_stylebox(&"fill").duplicate())
	return row
