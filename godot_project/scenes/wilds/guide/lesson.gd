class_name WildsLesson
extends Node2D
## A card of advice, and the moment for it.

enum Moment {
	## For as long as the hero is within `radius`, until the flag `subject` is up.
	NEAR,
	## Once, when the hero carries the item `subject`.
	ITEM,
	## Once, when the hero carries an item of the kind `subject`.
	KIND,
	## Once, when a foe of the archetype `subject` is after the hero.
	FOE,
	## Once, when a skill can be learned.
	SKILL,
	## Once, when the hero is down to half their health.
	WOUNDED,
}

const GROUP := &"wilds_lessons"

@export var heading := ""
@export_multiline var advice := ""
@export var actions: Array[StringName] = []
@export var moment := Moment.NEAR
@export var subject: StringName
## In metres.
@export var radius := 5.0

@onready var _wilds := Wilds.of(self)
@onready var _taught := StringName("taught_" + name.to_snake_case())


func _ready() -> void:
	add_to_group(GROUP)


func is_due() -> bool:
	var adventure := _wilds.adventure
	if moment == Moment.NEAR:
		var is_near := global_position.distance_to(_wilds.hero.position) < radius * Wilds.TILE
		return is_near and not (subject and adventure.has_flag(subject))
	return not adventure.has_flag(_taught) and _has_come(adventure)


func mark_taught() -> void:
	_wilds.adventure.set_flag(_taught)


func _has_come(adventure: BattleAdventure) -> bool:
	match moment:
		Moment.ITEM:
			return adventure.get_count(subject) > 0
		Moment.KIND:
			return not adventure.get_items(subject).is_empty()
		Moment.FOE:
			return _wilds.get_pursuers().any(
				func(foe: BattleFighter) -> bool: return foe.get_brain().archetype == subject
			)
		Moment.SKILL:
			return adventure.get_skills().any(
				func(skill: Dictionary) -> bool: return skill.refusal.is_empty()
			)
	return _wilds.hero.fighter.health < _wilds.hero.fighter.max_health / 2.0
