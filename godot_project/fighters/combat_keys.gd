class_name CombatKeys
extends RefCounted
## Turns the input map's actions into a fighter's steps, and into keys that are pressed and let go.

const KEYS: Dictionary[StringName, int] = {
	&"attack_light": ComboTracker.LIGHT_KEY,
	&"attack_heavy": ComboTracker.HEAVY_KEY,
	&"dodge": ComboTracker.DODGE_KEY,
	&"jump": ComboTracker.JUMP_KEY,
	&"guard": ComboTracker.GUARD_KEY,
}
const PLAYER_LAYER := 2
const ENEMY_LAYER := 3

## Called with the event and the action, just before a key goes down.
var before_press := Callable()

var _fighter: BattleFighter
var _actions: Array
var _held: Array[StringName] = []


static func get_stick() -> Vector2:
	return Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")


func _init(fighter: BattleFighter, unused: Array[StringName] = []) -> void:
	_fighter = fighter
	_actions = KEYS.keys().filter(func(action: StringName) -> bool: return action not in unused)


## Call it on each physics frame. While it is not `heeded`, it only lets go.
func update(heeded := true) -> void:
	# A key may have come up while a menu had the input.
	for action: StringName in _held.duplicate():
		if not heeded or not Input.is_action_pressed(action):
			_release(action)
	if heeded:
		steer()
	var is_solid := _fighter.is_alive() and _fighter.get_state() != &"dodge"
	_fighter.get_parent().set_collision_layer_value(PLAYER_LAYER, is_solid)
	_fighter.get_parent().set_collision_mask_value(ENEMY_LAYER, is_solid)


func hear(event: InputEvent) -> void:
	for action: StringName in _actions:
		if InputPrompts.presses(event, action):
			_press(event, action)
		elif action in _held and event.is_action_released(action):
			_release(action)


func steer() -> void:
	_fighter.move_direction = get_stick()


func _press(event: InputEvent, action: StringName) -> void:
	# A roll goes where the stick points now, not where it did at the last step.
	steer()
	if before_press.is_valid():
		before_press.call(event, action)
	if action not in _held:
		_held.append(action)
	_fighter.press(KEYS[action])


func _release(action: StringName) -> void:
	_held.erase(action)
	_fighter.release(KEYS[action])
