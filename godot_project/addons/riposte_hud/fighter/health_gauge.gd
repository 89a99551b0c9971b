class_name HealthGauge
extends ProgressBar
## A health bar. What was just lost stays pale for a moment, and then drains.

const DRAIN_PER_SECOND := 0.3


func show_health(of_fighter: BattleFighter, delta: float) -> void:
	var share := of_fighter.health / of_fighter.max_health
	$Health.value = share
	value = maxf(share, value - DRAIN_PER_SECOND * delta)
