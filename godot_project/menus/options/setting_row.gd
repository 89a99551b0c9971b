class_name SettingRow
extends ChoiceRow
## A ChoiceRow that changes one of the Settings.

## The choice is in force, and `status` tells whether it reached the file.
signal saved(status: Error)

## The share of the row that is left to its name.
const STEPPER_FROM := 0.5

@export var option: StringName
## One for each choice. A switch has none: its two choices are off and on.
@export var values: PackedFloat64Array
## Names the values when there are no `choices`: `{amount}` is the value times `unit_scale`.
@export var unit_text := "{amount}%"
@export var unit_scale := 100.0

var _is_named := false


func _ready() -> void:
	super()
	$Stepper.anchor_left = STEPPER_FROM
	$Stepper.offset_left = 0.0
	_is_named = not choices.is_empty()
	chosen.connect(_on_chosen)
	Settings.changed.connect(_show_setting)
	_show_setting()


func _name_of(value: float) -> String:
	return tr(unit_text).format({"amount": roundi(value * unit_scale)})


func _on_chosen(choice: int) -> void:
	if values.is_empty():
		saved.emit(Settings.change(option, choice == 1))
	else:
		saved.emit(Settings.change(option, values[choice]))


func _show_setting() -> void:
	# Named afresh each time, as the language may have changed.
	if not _is_named:
		choices = Array(values).map(_name_of)
	var value := float(Settings.get(option))
	if values.is_empty():
		index = int(value)
		return
	var gaps := Array(values).map(func(other: float) -> float: return absf(other - value))
	index = gaps.find(gaps.min())
