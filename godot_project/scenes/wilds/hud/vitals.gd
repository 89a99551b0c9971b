extends AdventurePart
## Health, stamina, the purse, experience, and the buffs that are running.


func _update(delta: float) -> void:
	%HealthGauge.show_health(fighter, delta)
	%HealthAmount.text = str(ceili(fighter.health))
	%Stamina.value = fighter.stamina / fighter.max_stamina
	var buffs := adventure.get_buffs()
	var lines := WildsLine.fill(%Buffs, buffs.size())
	for index in buffs.size():
		var buff := buffs[index]
		var left := tr("{seconds} s").format({"seconds": ceili(buff.seconds_left)})
		lines[index].show_line(buff.icon, "", left)


func _refresh() -> void:
	WildsLine.show_purse(%Purse, adventure)
	var ready_to_learn := func(skill: Dictionary) -> bool: return skill.refusal.is_empty()
	%Learn.visible = adventure.get_skills().any(ready_to_learn)
