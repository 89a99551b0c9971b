extends Node
## Has a hero aim at the pointer while its player fights by mouse, and not by keys, a pad or touch.

## Pixels that the pointer must travel to take over, which a knock on the desk does not.
const TRAVEL := 24.0

@export var input: BattleInput

var _travelled := 0.0


func _ready() -> void:
	Settings.changed.connect(_stop)
	Prompts.device_changed.connect(_on_device_changed)


func _input(event: InputEvent) -> void:
	if InputPrompts.touch_in_use:
		return
	if event is InputEventMouseMotion:
		_travelled += event.relative.length()
		if _travelled > TRAVEL and input.aim_mode != BattleInput.AIM_MOUSE and _fights_by_mouse():
			input.aim_mode = BattleInput.AIM_MOUSE
	elif input.device == BattleInput.DEVICE_ANY and _is_pad_at_work(event):
		_stop()


# The touch controls may take the touch before it comes here.
func _on_device_changed() -> void:
	if InputPrompts.touch_in_use:
		_stop()


func _stop() -> void:
	_travelled = 0.0
	if input.aim_mode == BattleInput.AIM_MOUSE:
		input.aim_mode = BattleInput.AIM_AUTO
		# The press that ends it must not go toward the pointer.
		input.fighter.aim_direction = Vector2.ZERO


func _fights_by_mouse() -> bool:
	return (
		Settings.mouse_aim
		and input.enabled
		and input.device in [BattleInput.DEVICE_ANY, BattleInput.DEVICE_KEYBOARD]
		and InputNames.event_for(&"attack_light", false) is InputEventMouseButton
	)


func _is_pad_at_work(event: InputEvent) -> bool:
	if event is InputEventJoypadMotion:
		return absf(event.axis_value) > InputPrompts.STICK_THRESHOLD
	return event is InputEventJoypadButton
