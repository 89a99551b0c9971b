@tool
extends VBoxContainer
## A report as a table that sorts, and one of its columns as a plot.

signal chosen(place: Dictionary)

## Each column is a key of the report, a title, a format and a factor. Text has neither.
const TABLES: Dictionary[String, Array] = {
	"combos":
	[
		["name", "Combo"],
		["weapon", "Weapon"],
		["keys", "Keys"],
		["success_rate", "Made", "%.0f%%", 100.0],
		["finisher_damage", "Finisher", "%.0f", 1.0],
		["damage_per_second", "Damage/s", "%.1f", 1.0],
		["damage_per_stamina", "Per stamina", "%.1f", 1.0],
		["damage_per_mana", "Per mana", "%.1f", 1.0],
	],
	"kills":
	[
		["enemy", "Enemy"],
		["weapon", "Weapon"],
		["kill_rate", "Killed", "%.0f%%", 100.0],
		["seconds_to_kill", "Time to kill", "%.1f s", 1.0],
		["damage_taken", "Damage taken", "%.0f", 1.0],
	],
}
## What can be plotted: a title, a table and a key.
const PLOTS: Array[Array] = [
	["Combos: how often each is made", "combos", "success_rate"],
	["Combos: damage per second", "combos", "damage_per_second"],
	["Combos: damage per stamina", "combos", "damage_per_stamina"],
	["Enemies: time to kill", "kills", "seconds_to_kill"],
	["Enemies: damage taken from each", "kills", "damage_taken"],
]

var _report := {}
var _before := {}
var _sorted_by := ""
var _descending := false

@onready var _table: Tree = %Table


func _ready() -> void:
	for plot: Array in PLOTS if not is_part_of_edited_scene() else []:
		%Figure.add_item(plot[0])


## [param before] is the run before, which the plot marks for comparison.
func show_report(report: Dictionary, before: Dictionary) -> void:
	_report = report
	_before = before
	_show()


func _show() -> void:
	var plot := PLOTS[%Figure.selected]
	var columns := TABLES[plot[1]]
	var rows: Array = _report[plot[1]].duplicate()
	if rows and _sorted_by in rows[0]:
		rows.sort_custom(_comes_first)
	%Caption.text = "At %d ms" % roundi(_report.options.timing_error * 1000.0)
	if _before and not %AsTable.button_pressed:
		%Caption.text += ". Ticks: the run before"
	_table.visible = %AsTable.button_pressed
	%PlotScroll.visible = not _table.visible
	_fill_table(columns, rows)
	var column: Array = columns.filter(func(it: Array) -> bool: return it[0] == plot[2])[0]
	var earlier := {}
	for row: Dictionary in _before.get(plot[1], []):
		earlier[_identity(row)] = row[column[0]]
	var bar := func(row: Dictionary) -> Dictionary:
		return {
			group = row.weapon.capitalize(),
			label = row[columns[0][0]],
			value = row[column[0]],
			before = earlier.get(_identity(row)),
			text = _cell(row, column),
		}
	%Plot.show_bars(_report[plot[1]].map(bar))


func _fill_table(columns: Array, rows: Array) -> void:
	_table.clear()
	_table.columns = columns.size()
	var root := _table.create_item()
	for row: Dictionary in rows:
		root.create_child().set_metadata(0, row)
	for index: int in columns.size():
		var column: Array = columns[index]
		var side := HORIZONTAL_ALIGNMENT_RIGHT if column.size() > 2 else HORIZONTAL_ALIGNMENT_LEFT
		var arrow := (" ↓" if _descending else " ↑") if column[0] == _sorted_by else ""
		_table.set_column_title(index, column[1] + arrow)
		_table.set_column_title_alignment(index, side)
		var ems := 10 if column[0] in ["name", "keys"] else 5
		_table.set_column_custom_minimum_width(
			index, ems * _table.get_theme_font_size(&"font_size")
		)
		for item: TreeItem in root.get_children():
			item.set_text(index, _cell(item.get_metadata(0), column))
			item.set_text_alignment(index, side)


func _cell(row: Dictionary, column: Array) -> String:
	var value: Variant = row[column[0]]
	if value == null:
		return "–"
	return column[2] % (value * column[3]) if column.size() > 2 else value


func _identity(row: Dictionary) -> Array:
	return [row.style, row.weapon, row.get("combo", row.get("enemy"))]


func _comes_first(a: Dictionary, b: Dictionary) -> bool:
	if a[_sorted_by] == null or b[_sorted_by] == null:
		return a[_sorted_by] != null
	return a[_sorted_by] > b[_sorted_by] if _descending else a[_sorted_by] < b[_sorted_by]


func _on_title_clicked(column: int, _button: int) -> void:
	var key: String = TABLES[PLOTS[%Figure.selected][1]][column][0]
	_descending = key == _sorted_by and not _descending
	_sorted_by = key
	_show.call_deferred()


func _on_row_activated() -> void:
	var row: Dictionary = _table.get_selected().get_metadata(0)
	chosen.emit({section = "combos" if "combo" in row else "enemies", id = _identity(row).back()})
