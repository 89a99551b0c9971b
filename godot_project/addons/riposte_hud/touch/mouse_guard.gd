class_name TouchMouseGuard
extends RefCounted
## Keeps the mouse that Godot makes of a finger from attacking and aiming. Menus still get it.

## A device that no mouse is.
const NO_MOUSE := 1000

var _bindings: Array[InputEvent] = []
var _aimer: BattleInput


## Binds these actions' mouse buttons to the real mouse alone, or to none. Handling the event would
## be too late: by then the action is down, for as long as a thumb is on the stick.
func guard(actions: Array[StringName], hears_mouse := true) -> void:
	for binding: InputEvent in _bindings:
		binding.device = InputEvent.DEVICE_ID_EMULATION
	_bindings.clear()
	var real := InputEventMouseButton.new().device
	for action: StringName in actions:
		for binding: InputEvent in InputMap.action_get_events(action):
			# "All devices" has the same number as emulation.
			if binding is InputEventMouseButton and InputPrompts.is_emulated(binding):
				binding.device = real if hears_mouse else NO_MOUSE
				_bindings.append(binding)


## Stops an input from aiming at the pointer, until this is called with another or with null.
func hold_aim(input: BattleInput) -> void:
	if is_instance_valid(_aimer) and _aimer != input:
		if _aimer.aim_mode == BattleInput.AIM_AUTO:
			_aimer.aim_mode = BattleInput.AIM_MOUSE
		_aimer = null
	if input != null and input.aim_mode == BattleInput.AIM_MOUSE:
		_aimer = input
		input.aim_mode = BattleInput.AIM_AUTO
		input.fighter.aim_direction = Vector2.ZERO
