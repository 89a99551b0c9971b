extends Teaching
## A card that is shown while the hero is in the Area2D that has this script.


func is_due() -> bool:
	var area: Node = self
	return area.has_overlapping_bodies()
