class_name Player
extends CharacterBody3D
## The hero of the 3D scenes. Its BattleInput fights, and this changes the style and the weapon.

## Who plays it, in a bout.
var seat: Seat

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var tracker: ComboTracker = $Tracker
@onready var model: CharacterModel = $Model
@onready var input: BattleInput = $Input


static func action_for_style(style: StringName) -> StringName:
	return StringName("style_" + style)


func _ready() -> void:
	var style_actions: Array[StringName] = []
	style_actions.assign(Array(book.get_styles()).map(action_for_style))
	input.extra_actions = style_actions
	input.pressed.connect(_on_pressed)
	fighter.weapon_changed.connect(model.show_weapon)
	model.show_weapon(fighter.weapon)
	if fighter.get_arena():
		fighter.get_arena().restored.connect(func() -> void: model.show_weapon(fighter.weapon))


func _on_pressed(action: StringName) -> void:
	for style: StringName in book.get_styles():
		if action == action_for_style(style):
			_take_up(style)


func _take_up(style: StringName) -> void:
	if fighter.style != style:
		fighter.style = style
	elif book.get_weapons(style).size() > 1:
		fighter.next_weapon()
