extends Node
## Turns input actions into a fighter's keys. The fighter moves the body, in 2D or in 3D.

const KEYS: Dictionary[StringName, int] = {
	&"attack_light": ComboTracker.LIGHT_KEY,
	&"attack_heavy": ComboTracker.HEAVY_KEY,
	&"dodge": ComboTracker.DODGE_KEY,
	&"jump": ComboTracker.JUMP_KEY,
	&"guard": ComboTracker.GUARD_KEY,
}

@onready var body := get_parent()
@onready var fighter: BattleFighter = body.find_children("*", "BattleFighter", false, false)[0]


func _ready() -> void:
	fighter.died.connect(_get_up_again)


func _physics_process(_delta: float) -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var camera := get_viewport().get_camera_3d()
	if camera and body is Node3D:
		direction = direction.rotated(-camera.global_rotation.y)
	fighter.move_direction = direction


func _unhandled_input(event: InputEvent) -> void:
	for action: StringName in KEYS:
		if event.is_action_pressed(action):
			fighter.press(KEYS[action])
		elif event.is_action_released(action):
			fighter.release(KEYS[action])


func _get_up_again() -> void:
	create_tween().tween_callback(fighter.revive).set_delay(2.0)
