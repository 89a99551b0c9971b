class_name Player
extends CharacterBody3D
## The hero of the 3D scenes. Its BattleInput fights, and this shows the weapon in hand.

## Who plays it, in a bout.
var seat: Seat

@onready var fighter: BattleFighter = $Fighter
@onready var book: ComboBook = $Book
@onready var tracker: ComboTracker = $Tracker
@onready var model: CharacterModel = $Model
@onready var input: BattleInput = $Input


func _ready() -> void:
	fighter.weapon_changed.connect(model.show_weapon)
	model.show_weapon(fighter.weapon)
	if fighter.get_arena():
		fighter.get_arena().restored.connect(func() -> void: model.show_weapon(fighter.weapon))
