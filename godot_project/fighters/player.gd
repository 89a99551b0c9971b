class_name Player
extends CharacterBody3D
## Turns the input map's actions into the fighter's keys, specials and styles.

const KEYS: Dictionary[StringName, int] = {
	&"attack_light": ComboTracker.LIGHT_KEY,
	&"attack_heavy": ComboTracker.HEAVY_KEY,
	&"dodge": ComboTracker.DODGE_KEY,
	&"jump": ComboTracker.JUMP_KEY,
	&"guard": ComboTracker.GUARD_KEY,
}
const SPECIALS: Array[StringName] = [&"special_one", &"special_two"]
const PLAYER_LAYER := 2
const ENEMY_LAYER := 3

## When off, something else may drive the fighter.
@export var input_enabled := true:
	set(value):
		input_enabled = value
		if is_node_ready() and not value:
			fighter.move_direction = Vector2.ZERO

var _held: Array[StringName] = []

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var tracker: ComboTracker = $Tracker
@onready var model: CharacterModel = $Model


static func action_for_style(style: StringName) -> StringName:
	return StringName("style_" + style)


func _ready() -> void:
	fighter.weapon_changed.connect(model.show_weapon)
	model.show_weapon(fighter.weapon)
	if fighter.get_arena():
		fighter.get_arena().restored.connect(func() -> void: model.show_weapon(fighter.weapon))


func _physics_process(_delta: float) -> void:
	# A key may have come up while a menu had the input.
	for action: StringName in _held.duplicate():
		if not input_enabled or not Input.is_action_pressed(action):
			_release(action)
	if input_enabled:
		_steer()
	var is_solid := fighter.get_state() != &"dodge"
	set_collision_layer_value(PLAYER_LAYER, is_solid)
	set_collision_mask_value(ENEMY_LAYER, is_solid)


func _unhandled_input(event: InputEvent) -> void:
	if not input_enabled or not event.is_action_type():
		return
	for action: StringName in KEYS:
		if InputPrompts.presses(event, action):
			_press(action)
		elif action in _held and event.is_action_released(action):
			_release(action)
	for slot: int in SPECIALS.size():
		if InputPrompts.presses(event, SPECIALS[slot]):
			fighter.use_special(slot)
	for style: StringName in book.get_styles():
		if InputPrompts.presses(event, action_for_style(style)):
			_take_up(style)


func _steer() -> void:
	fighter.move_direction = Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")


func _press(action: StringName) -> void:
	# A roll goes where the stick points now, not where it did at the last step.
	_steer()
	if action not in _held:
		_held.append(action)
	fighter.press(KEYS[action])


func _release(action: StringName) -> void:
	_held.erase(action)
	fighter.release(KEYS[action])


func _take_up(style: StringName) -> void:
	if fighter.style != style:
		fighter.style = style
	elif book.get_weapons(style).size() > 1:
		fighter.next_weapon()
