class_name CliffsRoute
extends RefCounted
## The way up the cliffs, in tiles along and up. The bot takes the first leg that starts on its own
## level and is not behind it, so it finds its way again after any fall.

## A leg is a walk to `from`, and then one of: a jump `to` somewhere, bouncing `over` some nodes;
## a gale at what it `breaks`; or a wait. One that is `for` a foe is left out once that is dead.
const LEGS: Array[Dictionary] = [
	{"from": Vector2(12, 3), "to": Vector2(16, 5)},
	{"from": Vector2(20.5, 5), "to": Vector2(25, 5)},
	{"from": Vector2(27, 5), "to": Vector2(30, 4)},
	{"from": Vector2(43.5, 4), "to": Vector2(47, 5)},
	{"from": Vector2(48, 5), "to": Vector2(48, 8)},
	{"from": Vector2(47.6, 8), "to": Vector2(45, 11), "for": "Foes/Archer"},
	{"from": Vector2(45.5, 11), "to": Vector2(49, 8)},
	{"from": Vector2(50, 8), "to": Vector2(52, 11)},
	{"from": Vector2(52.5, 11), "to": Vector2(55, 14)},
	{"from": Vector2(65, 14), "for": "Foes/Direwolf"},
	{"from": Vector2(69.6, 14), "to": Vector2(75, 15)},
	{
		"from": Vector2(111.5, 15),
		"to": Vector2(126, 15),
		"over": ["Pieces/Thorns/Briar3", "Pieces/Thorns/Briar5"]
	},
	{"from": Vector2(122.5, 13), "to": Vector2(126, 15)},
	{"from": Vector2(129.6, 15), "to": Vector2(146, 15), "over": ["Pieces/Bell1", "Pieces/Bell2"]},
	{"from": Vector2(151.6, 15), "to": Vector2(167, 18), "over": ["Foes/Drifter", "Foes/Drifter2"]},
	{"from": Vector2(174, 18), "breaks": "Pieces/Ward"},
	{"from": Vector2(196, 18), "to": Vector2(197, 21)},
	{"from": Vector2(198, 21), "to": Vector2(201, 24)},
	{"from": Vector2(218, 24)},
]
## It turns back this far for a leg.
const BEHIND := 5.0


static func tile_of(node: Node2D) -> Vector2:
	return node.global_position * Vector2(1.0, -1.0) / Cliffs.TILE


static func find_leg(cliffs: Cliffs) -> Dictionary:
	var here := tile_of(cliffs.hero)
	for leg in LEGS:
		var is_level := absf(leg.from.y - here.y) < 0.5
		var has_crossed: bool = (
			leg.has("to") and leg.to.y == leg.from.y and here.x > leg.from.x + 1.5
		)
		if (
			is_level
			and not has_crossed
			and leg.from.x > here.x - BEHIND
			and _is_needed(leg, cliffs.arena)
		):
			return leg
	return LEGS[-1]


static func _is_needed(leg: Dictionary, arena: BattleArena) -> bool:
	if leg.has("for"):
		return arena.has_node(leg["for"]) and arena.get_node(leg["for"]).fighter.is_alive()
	return not (leg.has("breaks") and arena.get_node(leg.breaks).on)
