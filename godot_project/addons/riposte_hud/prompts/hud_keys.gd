class_name HudKeys
extends RefCounted
## The keys that make combos, and the input actions that the HUD looks for.

## In the order of their numbers, such as ComboTracker.LIGHT_KEY.
const KEYS: Array[Dictionary] = [
	{&"letter": "L", &"name": "Light", &"action": &"attack_light"},
	{&"letter": "H", &"name": "Heavy", &"action": &"attack_heavy"},
	{&"letter": "D", &"name": "Dodge", &"action": &"dodge"},
	{&"letter": "J", &"name": "Jump", &"action": &"jump"},
	{&"letter": "G", &"name": "Guard", &"action": &"guard"},
]
const SPECIALS: Array[String] = ["one", "two", "three", "four"]


## Each has a `letter`, a `name` and an `action`.
static func get_keys() -> Array[Dictionary]:
	return KEYS


static func style_action(style: StringName) -> StringName:
	return "style_" + style


static func special_action(slot: int) -> StringName:
	return "special_" + (SPECIALS[slot] if slot < SPECIALS.size() else str(slot + 1))
