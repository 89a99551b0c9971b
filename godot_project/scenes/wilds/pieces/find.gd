class_name WildsFind
extends BattlePickup
## What a chest, a plant or a lock gives when its prop is used. Its picture follows what is saved.

@export var prop: BattleProp
## Said when the hero lacks its `cost`.
@export var refusal := ""

var _is_taking := false


func _enter_tree() -> void:
	if not state_changed.is_connected(_on_state_changed):
		state_changed.connect(_on_state_changed)
		prop.activated.connect(_on_used)


func _on_used() -> void:
	_is_taking = true
	if not take() and refusal:
		Wilds.of(self).hud.notify(tr(refusal))
	_is_taking = false


func _on_state_changed(is_gone: bool) -> void:
	prop.enabled = not is_gone
	var picture: WildsProp = get_parent()
	if _is_taking and is_gone:
		picture.turn_on()
	else:
		picture.set_on(is_gone)
