class_name HudControls
extends Resource
## One player's input actions and device, for the HUD, the book and the calibration screen.
## What is left unset comes from the fighter's [BattleInput].

enum Device { LAST_USED, KEYBOARD, GAMEPAD }

## Whose bindings the prompts show. In a split screen, give each player their own.
@export var device_kind := Device.LAST_USED
## Which gamepad, when the kind is a gamepad.
@export_range(0, 15) var device := 0
## The names and shapes of the pad's buttons. Auto goes by the pad itself.
@export var pad := InputNames.Pad.AUTO
## Your own name for any action that the HUD looks for, such as `fire` for `attack_light`.
@export var actions: Dictionary[StringName, StringName] = {}
## With `_p2`, it takes `dodge_p2` for `dodge`, if there is such an action.
@export var action_suffix := ""
## Whether a combo's keys show what is bound to them, in place of their letters.
@export var shows_bindings := false


## Those of the nearest screen above a node that has any, with its fighter's.
static func of(node: Node) -> HudControls:
	var fighter := HudKeys.fighter_shown_by(node)
	var input := fighter.get_input() if fighter else null
	while node != null and node.get(&"controls") is not HudControls:
		node = node.get_parent()
	var controls: HudControls = node.get(&"controls") if node else HudControls.new()
	return controls.completed_by(input) if input else controls


## A copy that has the input's names and device wherever this has none.
func completed_by(input: BattleInput) -> HudControls:
	var whole: HudControls = duplicate()
	whole.actions = {}
	for action: StringName in input.actions:
		whole.actions[action] = StringName(input.actions[action])
	for slot: int in input.special_actions.size():
		var special := input.special_actions[slot]
		whole.actions[HudKeys.special_action(slot)] = whole.actions.get(special, special)
	whole.actions.merge(actions, true)
	if action_suffix.is_empty():
		whole.action_suffix = input.action_suffix
	if device_kind == Device.LAST_USED and input.device != BattleInput.DEVICE_ANY:
		var is_pad := input.device != BattleInput.DEVICE_KEYBOARD
		whole.device_kind = Device.GAMEPAD if is_pad else Device.KEYBOARD
		whole.device = maxi(input.device, 0)
	return whole


## The project's name for an action.
func resolve(action: StringName) -> StringName:
	var own: StringName = actions.get(action, action)
	return StringName(own + action_suffix) if InputMap.has_action(own + action_suffix) else own


func has_action(action: StringName) -> bool:
	return InputMap.has_action(resolve(action))


## Whether the event is this player's, and presses the action anew.
func presses(event: InputEvent, action: StringName) -> bool:
	if device_kind != Device.LAST_USED and not event is InputEventAction:
		var is_gamepad := InputNames.is_gamepad(event)
		if is_gamepad != _uses_gamepad() or (is_gamepad and event.device != device):
			return false
	return InputPrompts.presses(event, resolve(action))


## What is bound to an action. Empty if nothing is.
func describe(action: StringName) -> String:
	if uses_touch():
		return tr("Tap") if action == &"ui_accept" else TouchTarget.title_of(resolve(action))
	return InputPrompts.describe(resolve(action), _uses_gamepad(), _get_pad())


## The button whose shape stands for an action, or JOY_BUTTON_INVALID if its name does.
func get_shape(action: StringName) -> JoyButton:
	var event := InputNames.event_for(resolve(action), true) as InputEventJoypadButton
	if (
		event == null
		or uses_touch()
		or _get_pad() != InputNames.Pad.PLAYSTATION
		or event.button_index > JOY_BUTTON_Y
	):
		return JOY_BUTTON_INVALID
	var is_alone := describe(action) == InputNames.name_of(event, _get_pad())
	return event.button_index if is_alone else JOY_BUTTON_INVALID


func uses_touch() -> bool:
	return device_kind == Device.LAST_USED and InputPrompts.touch_in_use


func _uses_gamepad() -> bool:
	if device_kind == Device.LAST_USED:
		return InputPrompts.gamepad_in_use
	return device_kind == Device.GAMEPAD


func _get_pad() -> InputNames.Pad:
	if pad != InputNames.Pad.AUTO:
		return pad
	return InputNames.pad_of(device) if device_kind == Device.GAMEPAD else InputNames.pad_in_use
