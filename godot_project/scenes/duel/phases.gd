extends Node
## Stages a boss's phases: announces each, lets the player catch breath, and brings in its allies.

@export var waves: Waves
@export var tips: Tips
@export var banner: Banner
## One line for each phase, from the first.
@export var advice := PackedStringArray()
## The share of full health that the player gets back when a phase ends.
@export_range(0.0, 1.0) var healing := 0.25
## The scene for each archetype that the boss may call.
@export var allies: Dictionary[StringName, PackedScene] = {}
## Allies come through these in turn.
@export var gates: Array[Marker3D] = []
@export var notice_range := 40.0

var _called := 0


func watch(enemy: Enemy) -> void:
	if enemy.brain.get_rarity() == &"boss":
		enemy.brain.phase_changed.connect(_on_phase_changed.bind(enemy.brain))
		enemy.brain.allies_called.connect(_on_allies_called)
		_advise(enemy.brain)


func _advise(brain: EnemyBrain) -> void:
	tips.tell(tr(brain.get_phase_name()), tr(advice[mini(brain.get_phase(), advice.size() - 1)]))


func _on_phase_changed(_phase: int, brain: EnemyBrain) -> void:
	var fighter := waves.player.fighter
	if fighter.is_alive():
		fighter.heal(fighter.max_health * healing)
	banner.announce(tr(brain.get_phase_name()))
	_advise(brain)


func _on_allies_called(archetype: StringName, count: int) -> void:
	for ally: int in count:
		waves.enlist(allies[archetype], gates[_called % gates.size()].global_position, notice_range)
		_called += 1
