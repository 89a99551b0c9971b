extends BattleProp
## Mends whoever rests here, unless foes are after them.

@onready var _wilds := Wilds.of(self)


func _ready() -> void:
	used.connect(_on_used)


func _on_used(fighter: BattleFighter) -> void:
	if _wilds.get_pursuers().is_empty():
		fighter.heal(fighter.max_health)
		Progress.save()
		_wilds.hud.notify(tr("Rested. If you fall, you will wake here."))
	else:
		_wilds.hud.notify(tr("You can't rest with foes about."))
