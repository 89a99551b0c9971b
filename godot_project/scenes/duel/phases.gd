extends Node
## Stages a boss's phases: announces each, and lets the player catch breath.

@export var bout: Bout
@export var tips: Tips
@export var banner: Banner
## One line for each phase, from the first.
@export var advice := PackedStringArray()
## The share of full health that the player gets back when a phase ends.
@export_range(0.0, 1.0) var healing := 0.15


func watch(enemy: Enemy) -> void:
	if enemy.brain.get_rarity() == &"boss":
		enemy.brain.phase_changed.connect(_on_phase_changed.bind(enemy.brain))
		_advise(enemy.brain)


func _advise(brain: EnemyBrain) -> void:
	tips.tell(brain.get_phase_name(), advice[mini(brain.get_phase(), advice.size() - 1)])


func _on_phase_changed(_phase: int, brain: EnemyBrain) -> void:
	bout.heal(healing)
	banner.announce(tr(brain.get_phase_name()))
	_advise(brain)
