class_name WildsHero
extends CharacterBody2D
## Turns the input map's actions into the fighter's keys and the use of what the hero carries.

## Another consumable, or none, is at hand for `use_item`.
signal item_chosen(id: StringName)

const KEYS: Dictionary[StringName, int] = {
	&"attack_light": ComboTracker.LIGHT_KEY,
	&"attack_heavy": ComboTracker.HEAVY_KEY,
	&"dodge": ComboTracker.DODGE_KEY,
	&"guard": ComboTracker.GUARD_KEY,
}
## A click strikes toward the pointer if that has moved this lately. A mouse at rest aims nothing.
const AIM_SECONDS := 2.0

## What `use_item` uses.
var item: StringName

var _held: Array[StringName] = []
var _aim_left := 0.0
var _deeds: Dictionary[StringName, Callable]

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var adventure: BattleAdventure = $Adventure


func _ready() -> void:
	_deeds = {
		&"interact": fighter.interact,
		&"use_secondary": adventure.use_secondary,
		&"next_secondary": adventure.cycle.bind(&"secondary"),
		&"swap_weapon": adventure.cycle.bind(&"weapon"),
		&"use_item": _use_item,
		&"next_item": _choose_item.bind(1),
	}
	adventure.changed.connect(_on_adventure_changed)
	_on_adventure_changed.call_deferred()


func _physics_process(delta: float) -> void:
	_aim_left -= delta
	# A key may have come up while a menu had the input.
	for action: StringName in _held.duplicate():
		if not Input.is_action_pressed(action):
			_release(action)
	_steer()
	var is_solid := fighter.is_alive() and fighter.get_state() != &"dodge"
	set_collision_layer_value(Player.PLAYER_LAYER, is_solid)
	set_collision_mask_value(Player.ENEMY_LAYER, is_solid)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_aim_left = AIM_SECONDS
	if not event.is_action_type() or not fighter.is_alive():
		return
	for action: StringName in KEYS:
		if InputPrompts.presses(event, action):
			_press(action, event is InputEventMouseButton and _aim_left > 0.0)
		elif action in _held and event.is_action_released(action):
			_release(action)
	for action: StringName in _deeds:
		if InputPrompts.presses(event, action):
			get_viewport().set_input_as_handled()
			_steer()
			_deeds[action].call()


func _steer() -> void:
	fighter.move_direction = Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")


func _press(action: StringName, aims: bool) -> void:
	# A roll goes where the stick points now, not where it did at the last step.
	_steer()
	if aims and action != &"dodge" and fighter.get_state() in [&"idle", &"run"]:
		var way := get_local_mouse_position()
		var axis := way.abs().max_axis_index()
		fighter.move_direction = Vector2.ZERO
		if way[axis] != 0.0:
			fighter.facing = [Vector2.RIGHT, Vector2.DOWN][axis] * signf(way[axis])
	if action not in _held:
		_held.append(action)
	fighter.press(KEYS[action])


func _release(action: StringName) -> void:
	_held.erase(action)
	fighter.release(KEYS[action])


func _use_item() -> void:
	if item:
		adventure.use_item(item)


func _choose_item(step: int) -> void:
	var ids := adventure.get_items(&"consumable").map(
		func(carried: Dictionary) -> StringName: return carried.id
	)
	var chosen: StringName = ids[(maxi(ids.find(item), 0) + step) % ids.size()] if ids else &""
	if chosen != item:
		item = chosen
		item_chosen.emit(item)


func _on_adventure_changed() -> void:
	if item.is_empty() or adventure.get_count(item) == 0:
		_choose_item(0)
	var worn := adventure.get_equipped(&"cosmetic")
	$Figure.outfit = worn[0] if worn else &""
