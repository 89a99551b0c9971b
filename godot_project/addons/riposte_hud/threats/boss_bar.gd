extends HudPart
## The health, poise and phase of a living boss.

@export var threats: ThreatWatch

var _bosses: Array = []


func _ready() -> void:
	threats.boss_found.connect(func(brain: EnemyBrain) -> void: _bosses.append(brain))


func _update(delta: float) -> void:
	_bosses = _bosses.filter(_is_fighting)
	visible = not _bosses.is_empty()
	if visible:
		var brain: EnemyBrain = _bosses[0]
		var boss := brain.get_fighter()
		%BossName.text = brain.get_archetype_name()
		%Phase.text = brain.get_phase_name()
		%BossHealth.show_health(boss, delta)
		%Poise.value = boss.poise / boss.max_poise if boss.max_poise > 0.0 else 0.0


func _is_fighting(brain: Variant) -> bool:
	return is_instance_valid(brain) and brain.is_inside_tree() and brain.get_state() != &"dead"
