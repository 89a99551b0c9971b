class_name Player
extends CharacterBody3D
## Turns the input map's actions into the fighter's keys, specials and styles.

const KEYS := CombatKeys.KEYS
const SPECIALS: Array[StringName] = [&"special_one", &"special_two"]
const PLAYER_LAYER := CombatKeys.PLAYER_LAYER
const ENEMY_LAYER := CombatKeys.ENEMY_LAYER

## When off, something else may drive the fighter.
@export var input_enabled := true:
	set(value):
		input_enabled = value
		if is_node_ready() and not value:
			fighter.move_direction = Vector2.ZERO

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var tracker: ComboTracker = $Tracker
@onready var model: CharacterModel = $Model
@onready var _keys := CombatKeys.new(fighter)


static func action_for_style(style: StringName) -> StringName:
	return StringName("style_" + style)


func _ready() -> void:
	fighter.weapon_changed.connect(model.show_weapon)
	model.show_weapon(fighter.weapon)
	if fighter.get_arena():
		fighter.get_arena().restored.connect(func() -> void: model.show_weapon(fighter.weapon))


func _physics_process(_delta: float) -> void:
	_keys.update(input_enabled)


func _unhandled_input(event: InputEvent) -> void:
	if not input_enabled or not event.is_action_type():
		return
	_keys.hear(event)
	for slot: int in SPECIALS.size():
		if InputPrompts.presses(event, SPECIALS[slot]):
			fighter.use_special(slot)
	for style: StringName in book.get_styles():
		if InputPrompts.presses(event, action_for_style(style)):
			_take_up(style)


func _take_up(style: StringName) -> void:
	if fighter.style != style:
		fighter.style = style
	elif book.get_weapons(style).size() > 1:
		fighter.next_weapon()
