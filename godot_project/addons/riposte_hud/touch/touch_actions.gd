class_name TouchActions
extends RefCounted
## Finds the actions that one player's touch controls should send.

## Whether the controls are on the screen.
var are_shown := false
## The combo keys, as ComboBook.get_keys() gives them. With no fighter there are none.
var keys: Array[Dictionary] = []

var _controls: HudControls
var _input: BattleInput
## Specials that the weapon lacks, or that the BattleInput doesn't read.
var _idle: Array[StringName] = []


func _init(screen: Node) -> void:
	_controls = HudControls.of(screen)
	var fighter := HudKeys.fighter_shown_by(screen)
	if fighter == null:
		return
	keys = HudKeys.get_keys(screen)
	_input = fighter.get_input()
	var specials := fighter.get_specials().size()
	if _input != null:
		specials = mini(specials, _input.special_actions.size())
	for slot: int in range(specials, HudKeys.SPECIALS.size()):
		_idle.append(HudKeys.special_action(slot))


## A player who is held to a pad or the keyboard hears no touch.
func are_heard() -> bool:
	var is_any := _input == null or _input.device == BattleInput.DEVICE_ANY
	return is_any and _controls.device_kind == HudControls.Device.LAST_USED


## The input map's name for an action. Empty if it has none, or only another player's.
func resolve(action: StringName, is_shared := false) -> StringName:
	if action.is_empty() or action in _idle:
		return &""
	var mapped := _controls.resolve(action)
	var suffix := _controls.action_suffix
	var is_own := is_shared or suffix.is_empty() or mapped.ends_with(suffix)
	return mapped if is_own and InputMap.has_action(mapped) else &""


## As a BattleInput does, it walks by `ui_left` in a project that has no `move_left`.
func resolve_way(stem: String, way: String) -> StringName:
	var action := StringName("%s_%s" % [stem, way])
	var is_lacking := _controls.resolve(action) == action and not InputMap.has_action(action)
	return resolve("ui_" + way if is_lacking and stem == "move" else action)


## Empty if the data has no such key.
func find_key(id: String) -> Dictionary:
	var place := keys.find_custom(func(key: Dictionary) -> bool: return key.id == id)
	return keys[place] if place >= 0 else {}
