class_name WildsLesson
extends Teaching
## A card of advice, and the moment for it.

enum Moment {
	## On a Node2D: while the hero is within `radius`, until the flag `subject` is up.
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

@export var moment := Moment.NEAR
@export var subject: StringName
## In metres.
@export var radius := 5.0

@onready var _wilds := Wilds.of(self)


func is_due() -> bool:
	var adventure := _wilds.adventure
	var fighter := _wilds.hero.fighter
	match moment:
		Moment.NEAR:
			return _is_hero_near() and not (subject and adventure.has_flag(subject))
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
	return fighter.health < fighter.max_health / 2.0


func _is_hero_near() -> bool:
	var site: Node = self
	return _wilds.hero.global_position.distance_to(site.global_position) < radius * Wilds.TILE


func _get_memory() -> BattleAdventure:
	return _wilds.adventure
