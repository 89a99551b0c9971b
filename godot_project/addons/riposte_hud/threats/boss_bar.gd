extends HudPart
## The health, poise and phase of a living boss.

## Finds the bosses.
@export var threats: ThreatWatch

var _bosses: Array = []


func _ready() -> void:
	threats.boss_found.connect(_on_boss_found)


func _begin() -> void:
	_bosses.clear()


func _update(delta: float) -> void:
	# The dead stay on the list, since a snapshot may bring them back.
	_bosses = _bosses.filter(func(brain: Variant) -> bool: return is_instance_valid(brain))
	var fighting := _bosses.filter(_is_fighting)
	visible = not fighting.is_empty()
	if visible:
		var brain: EnemyBrain = fighting[0]
		var boss := brain.get_fighter()
		%BossName.text = brain.get_archetype_name()
		%Phase.text = brain.get_phase_name()
		%BossHealth.show_health(boss, delta)
		%Poise.value = boss.poise / boss.max_poise if boss.max_poise > 0.0 else 0.0


func _is_fighting(brain: Variant) -> bool:
	return threats.is_foe(brain) and brain.get_state() != &"dead"


func _on_boss_found(brain: EnemyBrain) -> void:
	if brain not in _bosses:
		_bosses.append(brain)
