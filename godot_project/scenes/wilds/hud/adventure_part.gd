class_name AdventurePart
extends HudPart
## A piece of the HUD that shows something of the BattleAdventure beside the fighter.

var adventure: BattleAdventure


static func adventure_of(target: BattleFighter) -> BattleAdventure:
	return target.get_parent().find_children("*", "BattleAdventure", false, false).pop_front()


func watch(target: BattleFighter) -> void:
	adventure = adventure_of(target) if target else null
	super(target if adventure else null)
	if adventure:
		listen(adventure.changed, _refresh)
		listen(adventure.loaded, _refresh)
		_refresh()


# Override: called whenever the adventure has changed.
func _refresh() -> void:
	pass
