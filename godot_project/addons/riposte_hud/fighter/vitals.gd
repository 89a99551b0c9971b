extends HudPart
## Health, and then each pool that the fighter has a use for.

## The data can change at any time, and says nothing when it does.
const SECONDS_BETWEEN_CHECKS := 0.5

## Bars alone, with no names or amounts.
@export var compact := false

## The name, the bar and the amount of each stat.
var _rows: Dictionary[StringName, Array] = {}
var _unused: Array[StringName] = []
## Pools that something other than the style's moves has changed, such as a roll.
var _touched: Dictionary[StringName, bool] = {}
var _amounts: Dictionary[StringName, float] = {}
var _until_check := 0.0

@onready var _built_in: Dictionary[StringName, Array] = {
	&"health": [$Pools/HealthName, %HealthGauge, %HealthAmount],
	&"stamina": [$Pools/StaminaName, %Stamina, %StaminaAmount],
	&"mana": [$Pools/ManaName, %Mana, %ManaAmount],
}


func _ready() -> void:
	for row: Array in _built_in.values():
		row[0].set_meta(&"usual_name", row[0].text)


func _begin() -> void:
	var declared := fighter.get_declared_stats().map(
		func(stat: Dictionary) -> StringName: return stat.id
	)
	for id: StringName in shown_stats:
		if id not in declared and id not in _built_in:
			push_warning('FightHud.shown_stats: "%s" is not in the `stats` of the data.' % id)
	listen(fighter.weapon_changed, _start_afresh.unbind(1))
	_start_afresh()
	_update(0.0)


func _start_afresh() -> void:
	_touched.clear()
	_amounts.clear()
	_until_check = 0.0


func _update(delta: float) -> void:
	_until_check -= delta
	if _until_check <= 0.0:
		_until_check = SECONDS_BETWEEN_CHECKS
		_unused = fighter.get_unused_pools()
	$Pools.columns = 1 if compact else 3
	var declared: Dictionary[StringName, Dictionary] = {}
	for stat: Dictionary in fighter.get_declared_stats():
		declared[stat.id] = stat
	%HealthGauge.show_health(fighter, delta)
	%HealthAmount.text = str(ceili(fighter.health))
	_reveal(_built_in.health, true)
	_show_pool(&"stamina", _built_in.stamina, fighter.stamina, fighter.max_stamina)
	_show_pool(&"mana", _built_in.mana, fighter.mana, fighter.max_mana)
	for id: StringName in _built_in:
		var row := _built_in[id]
		var bar: ProgressBar = row[1].get_node(^"Health") if id == &"health" else row[1]
		_label(row[0], bar, declared.get(id, {}))
		declared.erase(id)
	_show_stats(declared)


func _show_pool(id: StringName, row: Array, amount: float, most: float) -> void:
	if amount != _amounts.get_or_add(id, amount) and amount < most:
		_touched[id] = true
	_amounts[id] = amount
	var is_used := id not in _unused or id in _touched
	_reveal(row, id in shown_stats or (is_used and most > 0.0), is_inf(most))
	row[1].value = amount / most if most > 0.0 else 0.0
	row[2].text = str(floori(amount))


# A stat with no maximum is only a number.
func _reveal(row: Array, shown: bool, is_number := false) -> void:
	row[0].visible = shown and (is_number or not compact)
	row[1].visible = shown and not (is_number and compact)
	row[1].modulate.a = 0.0 if is_number else 1.0
	row[2].visible = row[0].visible


func _show_stats(declared: Dictionary[StringName, Dictionary]) -> void:
	for id: StringName in _rows.keys() + declared.keys():
		var is_wanted: bool = id in declared and (declared[id].pool or id in shown_stats)
		if is_wanted and id not in _rows:
			_rows[id] = _add_row(id)
		elif not is_wanted and id in _rows:
			for cell: Control in _rows[id]:
				cell.free()
			_rows.erase(id)
	for id: StringName in _rows:
		_show_pool(id, _rows[id], declared[id].value, declared[id].max)
		_label(_rows[id][0], _rows[id][1], declared[id])


# The data may rename and recolour a built-in pool too. White is its way of giving no colour.
func _label(label: Label, bar: ProgressBar, stat: Dictionary) -> void:
	label.text = label.get_meta(&"usual_name") if stat.is_empty() else tr(stat.name).to_upper()
	var color: Color = stat.get("color", Color.WHITE)
	if color == Color.WHITE and (stat.is_empty() or stat.id in _built_in):
		if bar.has_meta(&"color"):
			bar.remove_meta(&"color")
			bar.remove_theme_stylebox_override(&"fill")
		return
	var fill := bar.get_theme_stylebox(&"fill") as StyleBoxFlat
	if fill != null and fill.bg_color != color:
		fill = fill.duplicate()
		fill.bg_color = color
		fill.border_color = color.lightened(0.4)
		bar.add_theme_stylebox_override(&"fill", fill)
		bar.set_meta(&"color", color)


## A copy of mana's row, so that restyling that one restyles them all.
func _add_row(id: StringName) -> Array[Control]:
	var row: Array[Control] = []
	for model: Control in _built_in.mana:
		var cell: Control = model.duplicate()
		cell.unique_name_in_owner = false
		cell.name = model.name.replace("Mana", id.to_pascal_case())
		$Pools.add_child(cell)
		row.append(cell)
	return row
