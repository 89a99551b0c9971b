class_name FeedbackCase
extends FightCase
## A hand-stepped fight with the shipped feedback in it, which is redrawn after each step.

const FEEDBACK := preload("res://addons/riposte_hud/fight_feedback.tscn")

var fight: FightFeedback
var sounds: Array


func add_feedback(parent: Node = arena) -> FightFeedback:
	fight = add(FEEDBACK.instantiate(), parent)
	fight.set_process(false)
	sounds = record(fight.get_node("Sounds/Speaker").played)
	arena.stepped.connect(fight.refresh)
	return fight


## The flourishes that are showing: those of one scene, or all.
func lit(id := "") -> Array:
	return fight.pool.get_children().filter(
		func(each):
			return each.visible and id in ["", each.scene_file_path.get_file().get_basename()]
	)


func texts() -> Array:
	return fight.get_node("Numbers").floating.map(func(floater): return floater.text)


func add_idle_enemy(archetype: StringName, at: Vector2, parts := []) -> EnemyBrain:
	var brain := add_enemy(archetype, at, parts)
	brain.attacks_by_itself = false
	return brain
