class_name WildsHero
extends CharacterBody2D
## Turns the input map's actions into the fighter's keys and the use of what the hero carries.

## Another consumable, or none, is at hand for `use_item`.
signal item_chosen(id: StringName)

## A click strikes toward the pointer if that has moved this lately. A mouse at rest aims nothing.
const AIM_SECONDS := 2.0

## What `use_item` uses.
var item: StringName

var _aim_left := 0.0
var _deeds: Dictionary[StringName, Callable]

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var adventure: BattleAdventure = $Adventure
@onready var _keys := CombatKeys.new(fighter, [&"jump"])


func _ready() -> void:
	_keys.before_press = _aim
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
	_keys.update()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_aim_left = AIM_SECONDS
	if not event.is_action_type() or not fighter.is_alive():
		return
	_keys.hear(event)
	for action: StringName in _deeds:
		if InputPrompts.presses(event, action):
			get_viewport().set_input_as_handled()
			_keys.steer()
			_deeds[action].call()


func _aim(event: InputEvent, action: StringName) -> void:
	var aims := event is InputEventMouseButton and _aim_left > 0.0 and action != &"dodge"
	if aims and fighter.get_state() in [&"idle", &"run"]:
		var way := get_local_mouse_position()
		var axis := way.abs().max_axis_index()
		fighter.move_direction = Vector2.ZERO
		if way[axis] != 0.0:
			fighter.facing = [Vector2.RIGHT, Vector2.DOWN][axis] * signf(way[axis])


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
