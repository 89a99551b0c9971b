extends Node
## Tells the player why a blow did nothing. Connect a BattleProp's `struck` to it.

@export var text := ""


func on_struck(fighter: BattleFighter, counted: bool) -> void:
	var wilds := Wilds.of(self)
	if not counted and fighter == wilds.hero.fighter and $Pause.is_stopped():
		$Pause.start()
		wilds.hud.notify(tr(text))
