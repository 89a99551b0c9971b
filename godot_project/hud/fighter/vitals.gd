extends HudPart
## Health, stamina and mana.


func _update(delta: float) -> void:
	%HealthGauge.show_health(fighter, delta)
	%HealthAmount.text = str(ceili(fighter.health))
	_show_pool(%Stamina, %StaminaAmount, fighter.stamina, fighter.max_stamina)
	_show_pool(%Mana, %ManaAmount, fighter.mana, fighter.max_mana)


func _show_pool(bar: ProgressBar, label: Label, amount: float, most: float) -> void:
	bar.value = amount / most if most > 0.0 else 0.0
	label.text = str(floori(amount))
