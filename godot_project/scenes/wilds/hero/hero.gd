class_name WildsHero
extends CharacterBody2D
## Its BattleInput fights. This aims a click, and uses what the hero carries.

## Another consumable, or none, is at hand for `use_item`.
signal item_chosen(id: StringName)

## A click strikes toward the pointer if that has moved this lately. A mouse at rest aims nothing.
const AIM_SECONDS := 2.0
## From this flag on the hero has both styles, even after dropping a weapon.
const SPEAR_GIVEN := &"met_bram"
const OTHER_STYLE: Dictionary[StringName, StringName] = {&"axe": &"spear", &"spear": &"axe"}

## What `use_item` uses.
var item: StringName

var _aim_left := 0.0
var _is_click := false
var _deeds: Dictionary[StringName, Callable]

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var adventure: BattleAdventure = $Adventure
@onready var input: BattleInput = $Input


func _ready() -> void:
	_deeds = {
		&"interact": fighter.interact,
		&"use_secondary": adventure.use_secondary,
		&"next_secondary": adventure.cycle.bind(&"secondary"),
		&"swap_weapon": _swap_weapon,
		&"use_item": _use_item,
		&"next_item": _choose_item.bind(1),
	}
	input.extra_actions = _deeds.keys()
	input.pressed.connect(_on_pressed)
	adventure.changed.connect(_on_adventure_changed)
	_on_adventure_changed.call_deferred()


func _physics_process(delta: float) -> void:
	_aim_left -= delta


func _input(event: InputEvent) -> void:
	_is_click = event is InputEventMouseButton
	if event is InputEventMouseMotion:
		_aim_left = AIM_SECONDS


func _on_pressed(action: StringName) -> void:
	if not fighter.is_alive():
		return
	if action in _deeds:
		get_viewport().set_input_as_handled()
		_deeds[action].call()
	elif _is_click and _aim_left > 0.0 and action != &"dodge":
		_aim()


func _aim() -> void:
	if fighter.get_state() in [&"idle", &"run"]:
		var way := get_local_mouse_position()
		var axis := way.abs().max_axis_index()
		fighter.move_direction = Vector2.ZERO
		if way[axis] != 0.0:
			fighter.facing = [Vector2.RIGHT, Vector2.DOWN][axis] * signf(way[axis])


# One press, however many axes are carried, since there is little time to answer a form.
func _swap_weapon() -> void:
	if adventure.has_flag(SPEAR_GIVEN):
		fighter.style = OTHER_STYLE.get(fighter.style, &"axe")
	else:
		adventure.cycle(&"weapon")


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
