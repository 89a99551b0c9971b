extends Node
## Turns input actions into a fighter's keys, for a body that your own script moves.

const KEYS: Dictionary[StringName, int] = {
	&"attack_light": ComboTracker.LIGHT_KEY,
	&"attack_heavy": ComboTracker.HEAVY_KEY,
	&"dodge": ComboTracker.DODGE_KEY,
	# Your script does the jumping. This lets combos count it.
	&"jump": ComboTracker.JUMP_KEY,
	&"guard": ComboTracker.GUARD_KEY,
}

@onready var body := get_parent()
@onready var fighter: BattleFighter = body.find_children("*", "BattleFighter", false, false)[0]


func _unhandled_input(event: InputEvent) -> void:
	for action: StringName in KEYS:
		if event.is_action_pressed(action):
			fighter.press(KEYS[action])
		elif event.is_action_released(action):
			fighter.release(KEYS[action])
